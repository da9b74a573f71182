#pragma once

#include "engine/scene/scene.h"

#include <QWidget>

#include <functional>

namespace orrery {

class Workspace;

/// What a gesture in a field asks for.
struct FieldEdit {
    enum class Phase : std::uint8_t {
        Whole,   // A change that is complete in itself.
        Preview, // One of a run of changes, each from the values that the run began with.
        Commit,
        Cancel,
    };

    Phase phase = Phase::Whole;
    /// From each edited value to its replacement, so that editing one component of many vectors keeps the others.
    std::function<Value(const Value&)> change;

    static FieldEdit to(Value value, Phase phase = Phase::Whole) {
        return {phase, [value = std::move(value)](const Value&) { return value; }};
    }
};

/// The control for one attribute.
class Field : public QWidget {
    Q_OBJECT
public:
    static Field* create(const AttributeInfo& attribute, Workspace& workspace);

    /// One value for each edited thing, at least one.
    virtual void display(std::span<const Value> values, const Scene& scene) = 0;
    virtual void setKeyed(bool /*keyed*/) {}

signals:
    void edited(const orrery::FieldEdit& edit);
    void refused(const QString& reason);
    /// The value is edited in the layer matrix.
    void layersRequested();

protected:
    Field();

    void add(QWidget* control, int stretch = 1);
    static bool differ(std::span<const Value> values);
};

Field* createNumbersField(const AttributeInfo& attribute);
/// Null unless the attribute is chosen from a list.
Field* createListField(const AttributeInfo& attribute, Workspace& workspace);
Field* createReferenceField(const AttributeInfo& attribute, Workspace& workspace);
Field* createInertiaField(Workspace& workspace);
Field* createColorField();
Field* createImageField();
Field* createHeightsField(Workspace& workspace);

} // namespace orrery
