orrery_layer(core
    BELOW fmt::fmt glm::glm tl::expected Threads::Threads
    USES PkgConfig::XxHash)
