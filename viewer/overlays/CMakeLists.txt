target_sources(orrery_viewer PRIVATE
    body_overlays.cpp coloring.cpp comparisons.cpp contact_overlay.cpp difference_strip.cpp event_log.cpp
    ghost_overlay.cpp joint_overlay.cpp legend.cpp marks.cpp physics_overlays.cpp push_arrows.cpp
    shown_bodies.cpp trigger_overlay.cpp)
