-- Writes the looks of all nodes to voxshot-nodes.json in the world's folder, each time that the
-- server starts. voxshot takes that file as a pack.

local KEYS = {
    "color", "drawtype", "leveled", "light_source", "mesh", "node_box", "overlay_tiles", "palette",
    "paramtype2", "special_tiles", "tiles", "use_texture_alpha", "visual_scale",
}
local DEEPEST = 6

-- Copies what JSON can hold. Mods leave functions in their definitions, and mix names into lists.
---@param value any
---@param depth integer
---@return any
local function plain(value, depth)
    local kind = type(value)
    if kind == "string" or kind == "boolean" or (kind == "number" and math.abs(value) < 2 ^ 53) then
        return value
    end
    if kind ~= "table" or depth > DEEPEST then
        return nil
    end
    local copy = {}
    for key, member in pairs(value) do
        local fits = type(key) == "string"
        if #value > 0 then
            fits = type(key) == "number" and key >= 1 and key <= #value and key % 1 == 0
        end
        if fits then
            copy[key] = plain(member, depth + 1)
        end
    end
    return copy
end

local function dump()
    local nodes = {}
    for name, definition in pairs(minetest.registered_nodes) do
        nodes[name] = {}
        for _, key in ipairs(KEYS) do
            nodes[name][key] = plain(definition[key], 1)
        end
    end
    local path = minetest.get_worldpath() .. "/voxshot-nodes.json"
    local text = minetest.write_json({nodes = nodes, aliases = minetest.registered_aliases})
    if text and minetest.safe_file_write(path, text) then
        minetest.log("action", "[voxshot_dump] wrote " .. path)
    else
        minetest.log("error", "[voxshot_dump] cannot write " .. path)
    end
    if minetest.settings:get_bool("voxshot_dump_and_stop") then
        minetest.request_shutdown()
    end
end

-- Mods may still change nodes when all have loaded, so this waits for the server's first step.
minetest.after(0, dump)
