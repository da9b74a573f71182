target_sources(orrery_physics PRIVATE
    admission.cpp builtin_world.cpp geometry.cpp shapes.cpp
    collision/box_tree.cpp collision/casts.cpp collision/narrowphase.cpp collision/patch.cpp collision/piece.cpp
    collision/separation.cpp collision/shape.cpp collision/simplex.cpp
    dynamics/contact_constraint.cpp dynamics/contacts.cpp dynamics/islands.cpp dynamics/joint_constraint.cpp
    dynamics/rows.cpp dynamics/solver.cpp
    math/fixed.cpp math/vectors.cpp)
