#include "viewer/analysis/event_model.h"

#include "engine/core/text.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

namespace orrery {
namespace {

constexpr double sameTime = 1e-9;

struct Look {
    const char* title;
    std::string_view icon;
};

const Look& lookOf(EventType type) {
    static constexpr std::array<Look, eventTypeCount> looks{{{"Contact begins", "event_contact_begin"},
                                                             {"Contact ends", "event_contact_end"},
                                                             {"Trigger entered", "event_trigger_enter"},
                                                             {"Trigger left", "event_trigger_exit"},
                                                             {"Joint breaks", "event_joint_break"}}};
    return looks[static_cast<std::size_t>(type)];
}

} // namespace

int EventModel::latestRow() const {
    const auto later = std::ranges::upper_bound(rows(), time() + sameTime, {}, &SceneEvent::time);
    return static_cast<int>(later - rows().begin()) - 1;
}

QVariant EventModel::cell(const SceneEvent& event, int column, int role) const {
    switch (role) {
    case Qt::DisplayRole: return textOf(event, static_cast<Column>(column));
    case Qt::ForegroundRole: return event.time > time() + sameTime ? theme().dimText : theme().text;
    case Qt::DecorationRole:
        return column == What ? icon(lookOf(event.type).icon, theme().world(event.world)) : QVariant();
    case Qt::ToolTipRole:
        return plainTip(toQt(fmt::format("{}\n{}\nAt {} m in world {}", names().of(event.a), names().of(event.b),
                                         formatVector(event.point, 3), playback().nameOf(event.world))));
    default: return {};
    }
}

void EventModel::renumber(SceneEvent& event, Renumbering& numbers) const {
    event.world = numbers.world(event.world);
    event.a = numbers.occurrence(event.a);
    event.b = numbers.occurrence(event.b);
}

QString EventModel::textOf(const SceneEvent& event, Column column) const {
    switch (column) {
    case When: return QString::number(event.time, 'f', 3) + " s";
    case What: return lookOf(event.type).title;
    case First: return toQt(names().of(event.a));
    case Second: return toQt(names().of(event.b));
    case Strength: return toQt(event.strengthText([](double number) { return fmt::format("{:.2f}", number); }));
    }
    return {};
}

} // namespace orrery
