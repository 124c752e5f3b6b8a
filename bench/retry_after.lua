-- For wrk: pauses 50 ms after a 429. Without a pause the refused clients would spin, and on one
-- machine take the processors that the service is measured on.
local pauses = 0
-- luacheck: globals response delay

function response(status)
    if status == 429 then
        pauses = pauses + 1
    end
end

function delay()
    if pauses == 0 then
        return 0
    end
    pauses = pauses - 1
    return 50
end
