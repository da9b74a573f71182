#pragma once

#include "engine/io/json/json.h"
#include "viewer/inspector/field.h"

class QLabel;

namespace orrery {

class ElidedLabel;

/// The script of the current node: a summary, its file, and a row for each parameter.
class ScriptSection : public QWidget {
    Q_OBJECT
public:
    explicit ScriptSection(Workspace& workspace);

signals:
    /// A change to `script.parameters`.
    void edited(const orrery::FieldEdit& edit);

private:
    class Row;

    void refresh();
    void showParameters(const Json& given);
    Row* addRow(const std::string& name, ValueType type);

    Workspace& workspace_;
    QLabel* summary_;
    ElidedLabel* file_;
    QWidget* fileLine_;
    std::vector<Row*> rows_;
    std::string source_; // That the defaults are from.
    Json defaults_ = Json::object();
};

} // namespace orrery
