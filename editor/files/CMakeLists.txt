target_sources(orrery_editor PRIVATE
    autosave.cpp disk_watcher.cpp document_files.cpp file_prompts.cpp read_queue.cpp recent_files.cpp
    recovery_file.cpp recovery_offers.cpp)
