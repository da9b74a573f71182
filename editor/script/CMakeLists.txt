target_sources(orrery_editor PRIVATE
    code_edit.cpp console_input.cpp console_page.cpp followed_scripts.cpp lua_highlighter.cpp script_edits.cpp
    script_panel.cpp script_runner.cpp script_watch.cpp source_edit.cpp)
