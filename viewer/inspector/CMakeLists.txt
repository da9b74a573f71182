target_sources(orrery_viewer PRIVATE
    attribute_row.cpp body_field.cpp field.cpp heights_field.cpp inspector.cpp inspector_header.cpp list_fields.cpp
    number_box.cpp numbers_field.cpp script_section.cpp
    clip_list.cpp color_field.cpp form_line.cpp image_field.cpp row_relevance.cpp source_section.cpp)
