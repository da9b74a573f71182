target_sources(orrery_editor PRIVATE
    autosave.cpp disk_watcher.cpp document_files.cpp file_prompts.cpp model_sources.cpp read_queue.cpp
    read_warnings.cpp recent_files.cpp
    recovery_file.cpp recovery_offers.cpp)
