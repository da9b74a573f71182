#include "engine/authoring/references.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/layer_settings.h"
#include "viewer/inspector/field.h"
#include "viewer/inspector/form_line.h"
#include "viewer/qt_text.h"
#include "viewer/workspace.h"

namespace orrery {
namespace {

/// A drop-down list of values.
class ListField : public Field {
public:
    void display(std::span<const Value> values, const Scene& scene) final {
        if (isStale(values.front(), scene) || values_.empty()) {
            values_.clear();
            box_->clear();
            list(values.front(), scene);
        }
        const auto found = std::ranges::find(values_, values.front());
        box_->setCurrentIndex(differ(values) || found == values_.end() ? -1 : int(found - values_.begin()));
    }

protected:
    ListField() {
        box_->setPlaceholderText("mixed");
        add(box_);
        connect(box_, &QComboBox::activated, this,
                [this](int index) { emit edited(FieldEdit::to(values_[static_cast<std::size_t>(index)])); });
    }

    /// Whether the list has to be made again since this was last asked.
    virtual bool isStale(const Value& /*shown*/, const Scene& /*scene*/) { return false; }
    virtual void list(const Value& shown, const Scene& scene) = 0;

    void offer(const QString& text, Value value) {
        box_->addItem(text);
        values_.push_back(std::move(value));
    }
    bool offers(const Value& value) const { return std::ranges::find(values_, value) != values_.end(); }

    template <class T>
    static bool replace(T& known, const T& now) {
        return std::exchange(known, now) != now;
    }

private:
    QComboBox* box_ = new SteadyComboBox;
    std::vector<Value> values_;
};

class ChoiceField final : public ListField {
public:
    explicit ChoiceField(const AttributeInfo& attribute) : attribute_(attribute) {}

private:
    void list(const Value& /*shown*/, const Scene& /*scene*/) override {
        for (std::int64_t index = 0; const std::string_view choice : attribute_.choices)
            offer(toQt(choice), index++);
    }

    const AttributeInfo& attribute_;
};

class MaterialField final : public ListField {
    bool isStale(const Value& /*shown*/, const Scene& scene) override {
        return replace(version_, scene.versions().material);
    }
    void list(const Value& /*shown*/, const Scene& scene) override {
        offer("none", numberOf(noMaterial));
        scene.materials().forEach([&](const Material& material) {
            const std::int64_t id = numberOf(material.id);
            offer(material.name.empty() ? QString("Material %1").arg(id) : toQt(material.name), id);
        });
    }

    std::uint64_t version_ = 0;
};

class LayerField final : public ListField {
    bool isStale(const Value& /*shown*/, const Scene& scene) override {
        return replace(names_, scene.settings().get(attr::layerNames));
    }
    void list(const Value& /*shown*/, const Scene& scene) override {
        for (int layer = 0; layer < layerCount; ++layer)
            offer(toQt(describeLayer(scene.settings(), layer)), std::int64_t{layer});
    }

    std::string names_;
};

/// A root's list has the backends of its own kind. A name that the file brought stays on offer.
class BackendField final : public ListField {
public:
    explicit BackendField(Workspace& workspace) : workspace_(workspace) {}

private:
    bool isStale(const Value& shown, const Scene& /*scene*/) override {
        return replace(path_, workspace_.selection().current()) || !offers(shown);
    }
    void list(const Value& shown, const Scene& scene) override {
        offer("automatic", std::string());
        for (const bool isFlat : {false, true})
            if (path_.empty() || scene.node(path_.back()).isFlat(false) == isFlat)
                for (const std::string& name : Backends::discover().names(isFlat))
                    if (!offers(name))
                        offer(toQt(name), name);
        if (!offers(shown))
            offer(toQt(std::get<std::string>(shown)), shown);
    }

    Workspace& workspace_;
    Path path_;
};

/// The paths of the current node's parents.
class OnlyPathField final : public ListField {
public:
    explicit OnlyPathField(Workspace& workspace) : workspace_(workspace) {}

private:
    bool isStale(const Value& shown, const Scene& /*scene*/) override {
        const bool isAnotherScene = listedFor_.lock() != workspace_.playback();
        listedFor_ = workspace_.playback();
        return replace(node_, workspace_.selection().current().back()) || isAnotherScene || !offers(shown);
    }
    void list(const Value& shown, const Scene& scene) override {
        constexpr std::size_t longestList = 100;
        const Occurrences& occurrences = workspace_.occurrences();
        offer("every path", Integers());
        for (std::size_t listed = 0; const std::size_t place : occurrences.ofNode(node_)) {
            const Path path = occurrences.pathOf(place);
            const bool isShown = !offers(shown) && occurrences.isChosen(place);
            if (const Value value = isShown ? shown : onlyPathFor(scene, path);
                isShown || (++listed <= longestList && !offers(value)))
                offer(toQt(formatPath(scene, parentPath(path))), value);
        }
        if (!offers(shown))
            offer("a path that has gone", shown);
    }

    Workspace& workspace_;
    std::weak_ptr<const Playback> listedFor_;
    NodeId node_ = noNode;
};

} // namespace

Field* createListField(const AttributeInfo& attribute, Workspace& workspace) {
    if (&attribute == &attr::colliderLayer)
        return new LayerField;
    if (&attribute == &attr::backend || &attribute == &attr::physicsBackend)
        return new BackendField(workspace);
    switch (attribute.type) {
    case ValueType::Choice: return new ChoiceField(attribute);
    case ValueType::MaterialReference: return new MaterialField;
    case ValueType::NodePath: return new OnlyPathField(workspace);
    case ValueType::Flag:
    case ValueType::Integer:
    case ValueType::Number:
    case ValueType::Vector:
    case ValueType::Color:
    case ValueType::Rotation:
    case ValueType::Text:
    case ValueType::Json:
    case ValueType::TextList:
    case ValueType::NodeReference:
    case ValueType::IntegerRows:
    case ValueType::NumberList:
    case ValueType::PointList:
    case ValueType::TexCoordList:
    case ValueType::QuadList:
    case ValueType::TriangleList:
    case ValueType::Image: break;
    }
    return nullptr;
}

} // namespace orrery
