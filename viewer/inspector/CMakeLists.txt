target_sources(orrery_viewer PRIVATE
    attribute_row.cpp field.cpp inspector.cpp inspector_header.cpp number_box.cpp numbers_field.cpp picker_fields.cpp)
