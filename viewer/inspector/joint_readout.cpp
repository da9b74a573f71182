#include "viewer/inspector/joint_readout.h"

#include "engine/core/text.h"
#include "viewer/inspector/form_line.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QBoxLayout>

namespace orrery {
namespace {

struct ReadoutLine {
    std::string_view name;
    std::string value;
    const char* tip;
};

std::vector<ReadoutLine> readoutLinesOf(const JointReading& joint) {
    static const std::string unrecorded = "not recorded";
    const JointState& state = joint.state;
    const auto amount = [](double number, int decimals, std::string_view unit) {
        return std::isnan(number) ? unrecorded : fmt::format("{} {}", formatNumber(number, decimals), unit);
    };
    const auto load = [](const Vec3& vector, std::string_view unit) {
        return any(isnan(vector)) ? unrecorded : fmt::format("{} {}", formatVector(vector, 2), unit);
    };
    std::vector<ReadoutLine> lines;
    for (const Freedom& freedom : joint.freedoms) {
        const int decimals = freedom.turns() ? 2 : 4;
        lines.push_back({freedom.name, amount(freedom.coordinateIn(state), decimals, freedom.unit()),
                         "Where its body is, against what that is held to"});
        if (freedom != joint.freedoms.front())
            continue;
        lines.push_back({"speed", amount(freedom.speedIn(state), decimals, freedom.speedUnit()), "Of the line above"});
        lines.push_back({"effort", amount(freedom.effortIn(state), 3, freedom.effortUnit()),
                         "What its motor, servo or gearing exerts on its body, with any added effort"});
    }
    lines.push_back({"force", load(state.force, "N"), "All that it exerts on its body, in scene space"});
    lines.push_back(
        {"torque", load(state.torque, "N·m"), "All that it exerts on its body about the anchor, in scene space"});
    lines.push_back({"error", amount(1000.0 * state.error, 3, "mm"), "How far it has come apart"});
    return lines;
}

/// `along_x` gives "Along X".
QString readoutLabelOf(std::string_view name) {
    QStringList words = toQt(name).split('_');
    for (QString& word : words)
        word[0] = word[0].toUpper();
    return words.join(' ');
}

} // namespace

JointReadout::JointReadout(Workspace& workspace) : workspace_(workspace) {
    setObjectName("jointReadout");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
}

void JointReadout::refresh() {
    const Path path = workspace_.selection().current();
    const auto moment = workspace_.moment();
    const auto joint =
        path.empty() ? std::nullopt : jointReadingOf(*moment, moment->playback->occurrences().find(path));
    isEmpty_ = !joint;
    if (!joint)
        return;
    const std::vector<ReadoutLine> lines = readoutLinesOf(*joint);
    if (values_.empty() || freedoms_ != joint->freedoms) {
        freedoms_ = joint->freedoms;
        for (QLabel* value : std::exchange(values_, {}))
            delete value->parentWidget();
        for (const ReadoutLine& line : lines) {
            QLabel* value = values_.emplace_back(new ElidedLabel("simulated"));
            value->setObjectName(toQt(line.name));
            QWidget* row = formLine(readoutLabelOf(line.name), {value});
            row->setToolTip(line.tip);
            layout()->addWidget(row);
            row->show(); // The layout would wait for the next event, and the section would flicker.
        }
    }
    for (std::size_t line = 0; line < lines.size(); ++line)
        values_[line]->setText(joint->state.holds ? toQt(lines[line].value) : line == 0 ? "does not hold" : "–");
}

} // namespace orrery
