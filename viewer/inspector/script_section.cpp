#include "viewer/inspector/script_section.h"

#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/script.h"
#include "engine/script/behaviours.h"
#include "viewer/inspector/attribute_row.h"
#include "viewer/inspector/form_line.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QBoxLayout>

#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostRows = 100;

ValueType typeOf(const std::string& name, const Json& value) {
    if (value.is_boolean())
        return ValueType::Flag;
    if (value.is_number())
        return name.ends_with("Mask") ? ValueType::Integer : ValueType::Number;
    if (value.is_string())
        return ValueType::Text;
    const bool isVector =
        value.is_array() && value.size() == 3 && std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number));
    return isVector ? ValueType::Vector : ValueType::Json;
}

Value fallbackOf(ValueType type) {
    switch (type) {
    case ValueType::Flag: return false;
    case ValueType::Integer: return std::int64_t{0};
    case ValueType::Number: return 0.0;
    case ValueType::Vector: return Vec3(0);
    case ValueType::Color:
    case ValueType::Rotation:
    case ValueType::Choice:
    case ValueType::Text:
    case ValueType::Json:
    case ValueType::TextList:
    case ValueType::MaterialReference:
    case ValueType::NodeReference:
    case ValueType::NodePath:
    case ValueType::IntegerRows:
    case ValueType::NumberList:
    case ValueType::PointList:
    case ValueType::TexCoordList:
    case ValueType::QuadList:
    case ValueType::TriangleList:
    case ValueType::Image: break;
    }
    return std::string();
}

Json objectIn(const std::string& text) {
    Json json = parseJson(text).value_or(Json());
    return json.is_object() ? json : Json::object();
}

Value textOf(const Json& parameters) {
    return parameters.empty() ? std::string() : parameters.dump();
}

/// A parameter in the terms of the attribute table, so that it gets the same fields.
struct Parameter {
    Parameter(std::string key, ValueType type)
        : name(std::move(key)), info{.name = name,
                                     .label = name,
                                     .owners = {},
                                     .type = type,
                                     .fallback = fallbackOf(type),
                                     .help = "A parameter of the script, which finds it in `self`."} {}

    Value valueOf(const Json& json) const {
        if (info.type == ValueType::Integer && json.is_number()) // As -1 for all layers.
            return static_cast<std::int64_t>(std::clamp(json.get<double>(), info.range.min, info.range.max)) &
                   0xffffffff;
        if (info.type == ValueType::Number && json.is_number())
            return json.get<double>();
        return valueFromJson(info, json).value_or(info.fallback);
    }

    std::string name;
    AttributeInfo info;
};

} // namespace

class ScriptSection::Row : public Parameter, public AttributeRow {
public:
    Row(const std::string& key, ValueType type, Workspace& workspace)
        : Parameter(key, type), AttributeRow(info, workspace) {
        setObjectName("parameter " + toQt(key));
    }
};

ScriptSection::ScriptSection(Workspace& workspace)
    : workspace_(workspace), summary_(plainLabel()), file_(new ElidedLabel) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    const auto addLine = [column](const AttributeInfo& attribute, std::initializer_list<QWidget*> controls) {
        QWidget* line = formLine(toQt(attribute.label), controls);
        line->setToolTip(plainTip(toQt(attribute.help).remove('`')));
        column->addWidget(line);
        return line;
    };
    QToolButton* edit = linkButton("Edit", "Open the script");
    edit->setObjectName("editScript");
    summary_->setObjectName("scriptSummary");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    file_->setObjectName("scriptFile");
    addLine(attr::scriptSource, {summary_, edit});
    fileLine_ = addLine(attr::scriptFile, {file_});

    connect(edit, &QToolButton::clicked, this,
            [&workspace] { emit workspace.scriptRequested(workspace.selection().current(), 0); });
    connect(&workspace, &Workspace::sceneChanged, this, &ScriptSection::refresh);
    connect(&workspace.selection(), &Selection::changed, this, &ScriptSection::refresh);
}

void ScriptSection::refresh() {
    const Path path = workspace_.selection().current();
    const Node* node = path.empty() ? nullptr : &workspace_.scene().node(path.back());
    if (!node || !node->hasScript())
        return;
    if (const std::string& source = node->get(attr::scriptSource); source != source_) {
        source_ = source;
        const ScriptOutline outline = outlineOf(source);
        defaults_ = outline.parameters;
        const auto lines =
            static_cast<std::size_t>(std::ranges::count(source, '\n')) + (source.ends_with('\n') ? 0 : 1);
        summary_->setText(toQt(outline.syntaxError ? fmt::format("Error in line {}", outline.syntaxError->line)
                                                   : formatCount(lines, "line", "lines")));
        setTone(*summary_, outline.syntaxError ? "error" : "dim");
    }
    file_->setFullText(toQt(node->get(attr::scriptFile)));
    fileLine_->setVisible(node->attributes.isSet(attr::scriptFile));
    showParameters(objectIn(node->get(attr::scriptParameters)));
}

void ScriptSection::showParameters(const Json& given) {
    Json values = defaults_;
    values.update(given);
    std::vector<std::pair<std::string, ValueType>> wanted;
    for (const auto& entry : values.items())
        if (wanted.size() < mostRows)
            wanted.emplace_back(entry.key(), typeOf(entry.key(), entry.value()));

    if (!std::ranges::equal(rows_, wanted, {}, [](const Row* row) { return std::pair(row->name, row->info.type); })) {
        for (Row* row : std::exchange(rows_, {})) {
            row->disconnect(this);
            row->hide();
            row->deleteLater();
        }
        for (const auto& [name, type] : wanted)
            rows_.push_back(addRow(name, type));
    }
    for (Row* row : rows_)
        row->display(
            {{row->valueOf(values[row->name])}, given.contains(row->name) ? Source::Authored : Source::Default});
}

ScriptSection::Row* ScriptSection::addRow(const std::string& name, ValueType type) {
    auto* row = new Row(name, type, workspace_);
    layout()->addWidget(row);
    connect(row, &AttributeRow::edited, this, [this, row](const FieldEdit& edit) {
        const auto change = [row, edit, fallback = defaults_.value(row->name, Json())](const Value& stored) {
            Json parameters = objectIn(std::get<std::string>(stored));
            const Value value = edit.change(row->valueOf(parameters.value(row->name, fallback)));
            const Json json = valueToJson(row->info, value);
            if (json.is_null() || (!fallback.is_null() && typeOf(row->name, fallback) == row->info.type &&
                                   value == row->valueOf(fallback)))
                parameters.erase(row->name);
            else
                parameters[row->name] = json;
            return textOf(parameters);
        };
        emit edited({edit.phase, change});
        refresh(); // A refused edit leaves the old value to show.
    });
    connect(row, &AttributeRow::resetRequested, this, [this, name] {
        emit edited({.change = [name](const Value& stored) {
            Json parameters = objectIn(std::get<std::string>(stored));
            parameters.erase(name);
            return textOf(parameters);
        }});
    });
    return row;
}

} // namespace orrery
