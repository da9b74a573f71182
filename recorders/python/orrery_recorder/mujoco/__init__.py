"""Records a MuJoCo simulation."""

from .recorder import MujocoRecorder

__all__ = ["MujocoRecorder"]
