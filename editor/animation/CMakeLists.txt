target_sources(orrery_editor PRIVATE
    channel.cpp clip_bar.cpp curve_editor.cpp curve_plot.cpp dope_sheet.cpp key_editing.cpp key_menu.cpp key_view.cpp
    track_list.cpp track_rows.cpp)
