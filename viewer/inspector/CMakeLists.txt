target_sources(orrery_viewer PRIVATE
    attribute_row.cpp body_field.cpp field.cpp heights_field.cpp inspector.cpp inspector_header.cpp list_fields.cpp
    number_box.cpp numbers_field.cpp picker_fields.cpp script_section.cpp)
