-- Builds a spiral of dominoes and topples the first:  orrery run dominoes.lua -o dominoes.orrery
local count, spacing = 90, 0.55

Scene.Clear()
Scene.Set("duration", 16)
local wood = Scene.AddMaterial {name = "Lacquered wood", friction = 0.25}
local felt = Scene.AddMaterial {name = "Felt", color = {0.23, 0.36, 0.33}, friction = 1}

Scene.Create {
    name = "Table", position = {0, -0.25, 0}, material = felt,
    shape = {type = "cylinder", radius = 6.5, height = 0.5},
    body = {type = "static"},
}

local run = Scene.Create {name = "Dominoes"}
local first
local angle = 0
for index = 1, count do
    local radius = 5.4 - 0.26 * angle
    local share = index / count
    local domino = Scene.Create({
        name = "Domino " .. index,
        position = {radius * math.cos(angle), 0.5, -radius * math.sin(angle)},
        rotation = {0, math.deg(angle), 0},
        color = Vector3.new(0.95, 0.55, 0.25):Lerp(Vector3.new(0.35, 0.6, 0.95), share),
        material = wood,
        shape = {type = "box", size = {0.5, 1, 0.12}},
        body = {type = "dynamic", mass = 0.2},
    }, run)
    first = first or domino
    angle = angle + spacing / radius
end

first:Push(0.5, Vector3.forward * 0.15, first:Position() + Vector3.up * 0.4)
