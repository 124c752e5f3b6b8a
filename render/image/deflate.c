/* RFC 1951 defines the format. */
#include "render/image/deflate.h"

enum {
    SHORTEST_COPY = 3,
    END_OF_BLOCK = 256,
    /* With these limits, a run's first word and its repeats take at most 56 bits, and so need only
     * one flush. */
    LONGEST_SYMBOL = 12,
    LONGEST_DISTANCE = 7,
    LENGTH_SYMBOLS = 16, /* in the header, code lengths 0 to 15 without the repeat codes */
    LONGEST_LENGTH = 7,
    SPAN = 64, /* words compared at once */
};

#define INLINE static inline __attribute__((always_inline))

typedef uint32_t four_words __attribute__((vector_size(16)));

/* Deflate sends a length or distance as a symbol for its highest bits, followed by the other
 * bits. */
typedef struct split {
    uint32_t symbol;
    vx_code rest;
} split;

static split split_copy(uint32_t bytes)
{
    uint32_t number = bytes - SHORTEST_COPY;
    uint32_t rest = number < 8 ? 0 : 29 - (uint32_t)__builtin_clz(number);
    if (bytes == VX_DEFLATE_LONGEST_COPY)
        return (split){VX_MOST_SYMBOLS - 1, {0, 0}};
    return (split){END_OF_BLOCK + 1 + 4 * rest + (number >> rest), {number % (1U << rest), rest}};
}

static split split_distance(uint32_t distance)
{
    uint32_t number = distance - 1;
    uint32_t rest = number < 4 ? 0 : 30 - (uint32_t)__builtin_clz(number);
    return (split){2 * rest + (number >> rest), {number % (1U << rest), rest}};
}

/* Returns a bit for each of 32 words, which is set if the next word differs. */
INLINE uint32_t changes_in_half_span(const uint8_t *words)
{
    four_words bits = {0};
#pragma GCC unroll 8
    for (uint32_t i = 0; i < SPAN / 2; i += 4) {
        four_words these, next;
        memcpy(&these, words + 4 * (size_t)i, sizeof these);
        memcpy(&next, words + 4 * (size_t)i + 4, sizeof next);
        bits |= (four_words)(these == next) & (four_words){1, 2, 4, 8} << i;
    }
    return ~(bits[0] | bits[1] | bits[2] | bits[3]);
}

/* Returns a bit for each word from `first` on that ends a run. The line has `count` words. */
INLINE uint64_t run_ends(const uint8_t *words, size_t first, size_t count)
{
    size_t left = count - first;
    if (count <= SPAN) {
        uint64_t ends = (uint64_t)1 << (count - 1);
        for (size_t i = 0; i + 1 < count; i++)
            ends |= (uint64_t)(memcmp(words + 4 * i, words + 4 * i + 4, 4) != 0) << i;
        return ends;
    }
    /* The last span is moved back, so that nothing is read past the line. */
    const uint8_t *span = words + 4 * (left > SPAN ? first : count - 1 - SPAN);
    uint64_t ends = changes_in_half_span(span) | (uint64_t)changes_in_half_span(span + 2 * SPAN)
                                                     << SPAN / 2;
    return left > SPAN ? ends : (ends >> 1 | (uint64_t)1 << (SPAN - 1)) >> (SPAN - left);
}

/* One pass over lines, which either counts their symbols or writes them with codes. */
typedef struct pass {
    size_t word_size;
    bool counting;
    vx_deflate_histogram *histogram;
    const vx_deflate_codes *codes;
    vx_bit_writer writer;
} pass;

INLINE void spell(pass *through, uint32_t bytes, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = (uint8_t)(bytes >> 8 * i);
        if (through->counting)
            through->histogram->bytes[byte]++;
        else
            vx_bits_put(&through->writer, through->codes->symbols[byte]);
    }
    if (!through->counting)
        vx_bits_flush(&through->writer);
}

INLINE void recall(pass *through, uint64_t distance_less_one)
{
    if (through->counting) {
        through->histogram->copies[through->word_size]++;
        through->histogram->distances[split_distance((uint32_t)distance_less_one + 1).symbol]++;
    } else {
        vx_bits_put(&through->writer, through->codes->recalls[distance_less_one]);
    }
}

/* Repeats the previous word for that many bytes, which may be 0. */
INLINE void repeat(pass *through, size_t bytes)
{
    if (through->counting) {
        through->histogram->copies[bytes]++;
        through->histogram->distances[through->word_size - 1] += bytes > 0;
    } else {
        vx_bits_put(&through->writer, through->codes->repeats[bytes]);
        vx_bits_flush(&through->writer);
    }
}

/* Encodes a run of `word` from the position `first` to the position `last`. */
INLINE void take_run(pass *through, uint64_t *recent, uint32_t word, size_t first, size_t last)
{
    uint64_t *slot = &recent[word * 0x9e3779b1 >> (32 - VX_DEFLATE_RECENT_BITS)];
    uint64_t here = ((uint64_t)word << 32) + first - 1;
    uint64_t distance_less_one = here - *slot; /* huge if the slot has another word */
    *slot = ((uint64_t)word << 32) + last;
    if (__builtin_expect(distance_less_one < VX_DEFLATE_WINDOW, 1))
        recall(through, distance_less_one);
    else
        spell(through, word, through->word_size);

    size_t left = last - first;
    while (__builtin_expect(left > VX_DEFLATE_LONGEST_COPY, 0)) {
        size_t part = left < VX_DEFLATE_LONGEST_COPY + SHORTEST_COPY ? SHORTEST_COPY
                                                                     : VX_DEFLATE_LONGEST_COPY;
        repeat(through, part);
        left -= part;
    }
    repeat(through, left);
}

INLINE vx_bit_writer take_line(pass through, vx_deflate_history *history, vx_deflate_line line)
{
    size_t count = line.size / through.word_size, start = history->position + 1, first = start;
    spell(&through, line.filter, 1);
    for (size_t span = 0; span < count; span += SPAN) {
        const uint8_t *words = line.words + 4 * span;
        size_t position = start + span * through.word_size;
        for (uint64_t ends = run_ends(line.words, span, count); ends; ends &= ends - 1) {
            size_t end = (unsigned)__builtin_ctzll(ends), last = position + end * through.word_size;
            uint32_t word;
            memcpy(&word, words + 4 * end, sizeof word);
            take_run(&through, history->recent, word, first, last);
            first = last + through.word_size;
        }
    }
    for (size_t i = count * through.word_size; i < line.size; i++)
        spell(&through, line.words[i], 1);
    history->position = start + line.size;
    return through.writer;
}

/* Empties the history, by putting every slot out of the window's reach. */
static void forget(vx_deflate_history *history)
{
    memset(history->recent, 0, sizeof history->recent);
    history->position = VX_DEFLATE_WINDOW;
}

void vx_deflate_histogram_begin(vx_deflate_histogram *histogram, size_t word_size)
{
    *histogram =
        (vx_deflate_histogram){.history.position = VX_DEFLATE_WINDOW, .word_size = word_size};
}

void vx_deflate_histogram_add(vx_deflate_histogram *histogram, vx_deflate_line line)
{
    take_line((pass){histogram->word_size, .counting = true, .histogram = histogram},
              &histogram->history, line);
}

static vx_code joined(vx_code first, vx_code second)
{
    return (vx_code){first.bits | second.bits << first.length, first.length + second.length};
}

static void put(vx_bit_writer *writer, vx_code code)
{
    vx_bits_put(writer, code);
    vx_bits_flush(writer);
}

static void write_header(vx_deflate_codes *codes, const vx_code *distances)
{
    static const uint8_t order[] = {0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint32_t lengths[VX_MOST_SYMBOLS + VX_DEFLATE_DISTANCES], counts[LENGTH_SYMBOLS] = {0};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        lengths[i] =
            i < VX_MOST_SYMBOLS ? codes->symbols[i].length : distances[i - VX_MOST_SYMBOLS].length;
        counts[lengths[i]]++;
    }
    vx_code of_lengths[LENGTH_SYMBOLS];
    vx_huffman_codes(counts, LENGTH_SYMBOLS, LONGEST_LENGTH, of_lengths);

    vx_bit_writer writer = {.next = codes->header};
    put(&writer, (vx_code){2 << 1, 3}); /* not the last block, and with dynamic codes */
    put(&writer, (vx_code){VX_MOST_SYMBOLS - 257, 5});
    put(&writer, (vx_code){VX_DEFLATE_DISTANCES - 1, 5});
    put(&writer, (vx_code){LENGTH_SYMBOLS + 3 - 4, 4});
    put(&writer, (vx_code){0, 3 * 3}); /* the three repeat codes are unused */
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++)
        put(&writer, (vx_code){of_lengths[order[i]].length, 3});
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        put(&writer, of_lengths[lengths[i]]);
    codes->header_bits = 8 * (size_t)(writer.next - codes->header) + writer.count;
}

void vx_deflate_choose_codes(const vx_deflate_histogram *histogram, vx_deflate_codes *codes)
{
    uint32_t counts[VX_MOST_SYMBOLS] = {0}, word_size = (uint32_t)histogram->word_size;
    memcpy(counts, histogram->bytes, sizeof histogram->bytes);
    for (uint32_t bytes = SHORTEST_COPY; bytes <= VX_DEFLATE_LONGEST_COPY; bytes++)
        counts[split_copy(bytes).symbol] += histogram->copies[bytes];
    vx_code distances[VX_DEFLATE_DISTANCES];
    codes->word_size = word_size;
    vx_huffman_codes(counts, VX_MOST_SYMBOLS, LONGEST_SYMBOL, codes->symbols);
    vx_huffman_codes(histogram->distances, VX_DEFLATE_DISTANCES, LONGEST_DISTANCE, distances);
    write_header(codes, distances);

    codes->repeats[0] = (vx_code){0, 0};
    for (uint32_t bytes = SHORTEST_COPY; bytes <= VX_DEFLATE_LONGEST_COPY; bytes++) {
        split copy = split_copy(bytes);
        codes->repeats[bytes] =
            joined(joined(codes->symbols[copy.symbol], copy.rest), distances[word_size - 1]);
    }
    for (uint32_t number = 0; number < VX_DEFLATE_WINDOW;) {
        split nearest = split_distance(number + 1);
        vx_code head =
            joined(codes->symbols[split_copy(word_size).symbol], distances[nearest.symbol]);
        vx_code code = joined(head, nearest.rest);
        for (uint32_t end = number + (1U << nearest.rest.length); number < end; number++) {
            codes->recalls[number] = code;
            code.bits += 1U << head.length;
        }
    }
}

size_t vx_deflate_room(size_t size)
{
    return VX_DEFLATE_HEADER_ROOM + size * LONGEST_SYMBOL / 8 + 32;
}

void vx_deflate_begin(vx_deflate_block *block, const vx_deflate_codes *codes, uint8_t *out)
{
    size_t whole = codes->header_bits / 8;
    forget(&block->history);
    memcpy(out, codes->header, whole);
    block->codes = codes;
    block->writer = (vx_bit_writer){out + whole, codes->header[whole], codes->header_bits % 8};
}

/* The word size is passed as a constant, so that the compiler specialises the loop for each. */
INLINE void add_line(vx_deflate_block *block, vx_deflate_line line)
{
    const vx_deflate_codes *codes = block->codes;
    vx_bit_writer writer = block->writer;
    block->writer =
        codes->word_size == 3
            ? take_line((pass){3, .codes = codes, .writer = writer}, &block->history, line)
            : take_line((pass){4, .codes = codes, .writer = writer}, &block->history, line);
}

#ifdef __x86_64__
/* Writing bits is mostly shifts by variable counts, which BMI2 does in one step. */
__attribute__((target("avx2,bmi,bmi2"))) static void add_line_with_bmi2(vx_deflate_block *block,
                                                                        vx_deflate_line line)
{
    add_line(block, line);
}
#endif

void vx_deflate_add(vx_deflate_block *block, vx_deflate_line line)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        add_line_with_bmi2(block, line);
        return;
    }
#endif
    add_line(block, line);
}

/* An empty stored block follows, because it pads the stream to a whole byte. */
uint8_t *vx_deflate_end(vx_deflate_block *block, bool last)
{
    vx_bit_writer *writer = &block->writer;
    put(writer, block->codes->symbols[END_OF_BLOCK]);
    put(writer, (vx_code){last, 3});
    put(writer, (vx_code){0, -writer->count % 8});
    put(writer, (vx_code){0xffff0000, 32});
    return writer->next;
}
