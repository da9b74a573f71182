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
    std::optional<Value> simulated; // Physics' value at the playhead; `values` are then where it starts.
};

/// A label, a field and a key button, with a dot that says where the value comes from and resets it.
class AttributeRow : public QWidget {
    Q_OBJECT
public:
    static constexpr int labelWidth = 92;

    explicit AttributeRow(const AttributeInfo& attribute);

    const AttributeInfo& attribute() const { return attribute_; }
    void display(const RowState& state, const Scene& scene);
    /// An empty reason clears it.
    void showRefusal(const QString& reason);
    Source source() const { return source_; }

signals:
    void edited(const orrery::FieldEdit& edit);
    void resetRequested();
    void keyToggled();

protected:
    void changeEvent(QEvent* event) override;

private:
    void showMarks();

    const AttributeInfo& attribute_;
    QToolButton* dot_;
    QLabel* label_;
    Field* field_;
    QToolButton* key_;
    QLabel* simulated_;
    QLabel* refusal_;
    Source source_ = Source::Default;
    RowState::Keys keys_ = RowState::Keys::NotAllowed;
    Value shown_;
};

} // namespace orrery
