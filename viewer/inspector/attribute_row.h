#pragma once

#include "engine/stage/readings.h"
#include "viewer/inspector/field.h"

class QLabel;
class QToolButton;

namespace orrery {

struct RowState {
    enum class Keys : std::uint8_t { NotAllowed, None, Elsewhere, AtPlayhead };

    std::vector<Value> values; // What an edit would replace, for each edited thing.
    Source source = Source::Default;
    Keys keys = Keys::NotAllowed;
    std::string simulated; // What physics makes of it at the playhead, for a line below the field.
};

/// A label, a field and a key button, with a dot that says where the value comes from and resets it.
/// It is empty until it is first displayed, since most scenes need few of the rows.
class AttributeRow : public QWidget {
    Q_OBJECT
public:
    static constexpr int labelWidth = 104;

    AttributeRow(const AttributeInfo& attribute, Workspace& workspace) : attribute_(attribute), workspace_(workspace) {}

    const AttributeInfo& attribute() const { return attribute_; }
    bool isBuilt() const { return field_ != nullptr; }
    void display(const RowState& state);
    /// An empty reason clears it.
    void showRefusal(const QString& reason);
    Source source() const { return source_; }

signals:
    void edited(const orrery::FieldEdit& edit);
    void resetRequested();
    void keyToggled();
    void layersRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void build();
    void showMarks();

    const AttributeInfo& attribute_;
    Workspace& workspace_;
    QToolButton* dot_ = nullptr;
    QLabel* label_ = nullptr;
    Field* field_ = nullptr;
    QToolButton* key_ = nullptr;
    QLabel* simulated_ = nullptr;
    QLabel* refusal_ = nullptr;
    Source source_ = Source::Default;
    RowState::Keys keys_ = RowState::Keys::NotAllowed;
    Value shown_;
};

} // namespace orrery
