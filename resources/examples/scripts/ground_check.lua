-- Builds a course, and a character whose script looks at the ground:  orrery run ground_check.lua -o out.orrery
local behaviour = [[
-- Runs along X and jumps wherever the ground ahead is missing.
Script.Parameters = {speed = 3, jumpSpeed = 5, lookAhead = 0.5, groundMask = 2}

function Script.Update(self)
    local hero = self.object:Character()
    local ahead = self.object:Position() + Vector3.right * self.lookAhead
    local ground = Physics.Raycast(ahead, Vector3.down, self.groundMask, 1.4)
    local jumps = hero:IsGrounded() and not ground and not self.hasArrived
    if jumps then
        print("No ground ahead, so it jumps")
    end
    hero:Move(Vector3.new(self.hasArrived and 0 or self.speed, jumps and self.jumpSpeed or 0, 0))
end

function Script.OnTriggerEnter(self, other)
    print("Reached " .. other:Name())
    other:Set("color", {0.3, 0.9, 0.5})
    self.hasArrived = true
end
]]

Scene.Clear()
Scene.Set("duration", 8)
Scene.Set("layer_names", {"Default", "Ground"})

local course = Scene.Create {name = "Course"}
local function slab(name, from, to, top, layer, color)
    Scene.Create({
        name = name, position = {(from + to) / 2, top - 0.3, 0}, color = color or {0.5, 0.62, 0.48},
        shape = {type = "box", size = {to - from, 0.6, 3}}, body = {type = "static"}, collider = {layer = layer},
    }, course)
end
slab("Start", -11, -6, 0, 1)
slab("Middle", -4.2, 1, 0.2, 1)
slab("Bridge on the wrong layer", 1, 3, 0.2, 0, {0.78, 0.56, 0.34})
slab("End", 3, 11, 0.2, 1)

Scene.Create {
    name = "Goal", position = {9, 1.4, 0}, color = {0.95, 0.8, 0.3}, opacity = 0.3,
    shape = {type = "box", size = {1.6, 2.4, 3}}, body = {type = "static"}, collider = {trigger = true},
}
Scene.Create {
    name = "Hero", position = {-10, 0.8, 0}, color = {0.33, 0.58, 0.88},
    shape = {type = "capsule", radius = 0.35, height = 1.6}, body = {type = "character"},
    script = {source = behaviour},
}
