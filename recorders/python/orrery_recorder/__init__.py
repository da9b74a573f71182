"""Records a simulation as a capture that Orrery opens.

`orrery_recorder.mujoco` and `orrery_recorder.pybullet` do it in one call a step. The names here serve any other engine.
"""

from .capture import Capture
from .descriptions import Axis, Body, BodyType, Combine, Drive, Joint, JointKind, Rules
from .geometry import Pose
from .rows import Contact, Hit, Reading, State
from .shapes import (
    Box,
    Capsule,
    Chain,
    Compound,
    Cone,
    Cylinder,
    Diagonal,
    HeightField,
    Hull,
    Mesh,
    Part,
    Plane,
    Shape,
    Sphere,
    Unknown,
    Use,
)
from .world import World

__all__ = [
    "Axis",
    "Body",
    "BodyType",
    "Box",
    "Capsule",
    "Capture",
    "Chain",
    "Combine",
    "Compound",
    "Cone",
    "Contact",
    "Cylinder",
    "Diagonal",
    "Drive",
    "HeightField",
    "Hit",
    "Hull",
    "Joint",
    "JointKind",
    "Mesh",
    "Part",
    "Plane",
    "Pose",
    "Reading",
    "Rules",
    "Shape",
    "Sphere",
    "State",
    "Unknown",
    "Use",
    "World",
]
