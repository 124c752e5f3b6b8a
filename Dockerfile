# docker build -t voxshot .
# docker run --rm -p 127.0.0.1:8080:8080 -v worlds:/data voxshot
# docker run --rm --user "$(id -u):$(id -g)" -v "$PWD:/project" -w /project voxshot snapshot scenes
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
# The packages come before the sources, so that an edit keeps their layer.
COPY Makefile ./
COPY deploy/install-packages deploy/
RUN mkdir render server && deploy/install-packages make && make build-packages
COPY . .
RUN make -j"$(nproc)" CFLAGS=-O2 LDFLAGS=-s
# The packages of the libraries that it links, whose names differ from one base to the next.
RUN objdump -p build/voxshot | awk '/NEEDED/ {print "*/" $2}' | xargs dpkg-query -S \
    | grep -v '^diversion' | cut -d: -f1 | sort -u >build/runtime-packages

FROM ${BASE}
LABEL org.opencontainers.image.title="voxshot" \
      org.opencontainers.image.description="Headless voxel rendering: a scene and a camera in, PNG and depth out" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /source/build/runtime-packages /tmp/
# /data is open to all, so that the image works under any --user.
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/runtime-packages \
        apt-get install -y -qq --no-install-recommends \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages \
    && useradd --no-log-init --uid 10001 --user-group --home-dir /data voxshot \
    && install -d -m 777 /data /data/worlds
COPY --from=build /source/build/voxshot /usr/local/bin/
COPY LICENSE /usr/share/doc/voxshot/

USER 10001:10001
ENV VOXSHOT_LISTEN=0.0.0.0:8080 VOXSHOT_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["voxshot", "health"]
ENTRYPOINT ["voxshot"]
CMD ["serve"]
