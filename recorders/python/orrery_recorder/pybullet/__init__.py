"""Records a PyBullet simulation.

PyBullet cannot be asked for much of what it was told: height fields, motors, filters, rays. So importing this module
wraps those functions of `pybullet`, and takes notes of their arguments. They return what they did before.
"""

from . import listening
from .recorder import PyBulletRecorder

__all__ = ["PyBulletRecorder"]

listening.start()
