-- Finds the friction at which a box starts to slide down a ramp:  orrery run friction_sweep.lua
local degrees = tonumber(arg[1] or 30)
local tilt = Quaternion.Euler(0, 0, -degrees)

Scene.Clear()
Scene.Set("duration", 2)
local surface = Scene.AddMaterial {name = "Surface"}
Scene.Create {
    name = "Ramp", rotation = tilt, material = surface, color = {0.62, 0.65, 0.7},
    shape = {type = "box", size = {12, 1, 4}}, body = {type = "static"},
}
local box = Scene.Create {
    name = "Box", position = tilt * Vector3.new(-4, 0.75, 0), rotation = tilt, material = surface,
    color = {0.9, 0.6, 0.3}, shape = {type = "box", size = {1, 0.5, 1}}, body = {type = "dynamic"},
}

local function speedAt(time)
    return Timeline.Materialized(time, function() return box:RigidBody():GetVelocity():Length() end)
end

local function slides(friction)
    Scene.SetMaterial(surface, {friction = friction})
    return speedAt(2) > speedAt(1) + 0.0001
end

local slippery, rough = 0, 2
while rough - slippery > 0.0001 do
    local middle = (slippery + rough) / 2
    if slides(middle) then slippery = middle else rough = middle end
end

print(("On %g° the box slides below a friction of %.3f"):format(degrees, rough))
assert(math.abs(rough - math.tan(math.rad(degrees))) < 0.005, "that is not the tangent of the angle")
