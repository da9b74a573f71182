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

int alignmentOf(int column) {
    const bool isNumber = column == EventModel::When || column == EventModel::Strength;
    return int(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void EventModel::list(const std::shared_ptr<const Playback>& playback, EventFilter filter) {
    clear();
    playback_ = playback;
    names_ = std::make_unique<PathNames>(playback->occurrences());
    const double duration = playback->scene().settings().get(attr::duration);
    runner_.start(std::make_shared<EventScan>(playback, duration, std::move(filter)),
                  [this](const std::vector<SceneEvent>& events) {
                      if (!events.empty()) {
                          beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(events.size()) - 1);
                          events_.insert(events_.end(), events.begin(), events.end());
                          endInsertRows();
                      }
                      emit progressed();
                  });
    emit progressed();
}

void EventModel::clear() {
    runner_.stop();
    beginResetModel();
    events_.clear();
    names_.reset();
    playback_.reset();
    endResetModel();
}

int EventModel::latestRow() const {
    const auto later = std::ranges::upper_bound(events_, time_ + sameTime, {}, &SceneEvent::time);
    return static_cast<int>(later - events_.begin()) - 1;
}

int EventModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(events_.size());
}

QVariant EventModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const SceneEvent& event = eventAt(index.row());
    switch (role) {
    case Qt::DisplayRole: return textOf(event, index.column());
    case Qt::TextAlignmentRole: return alignmentOf(index.column());
    case Qt::ForegroundRole: return event.time > time_ + sameTime ? theme().dimText : theme().text;
    case Qt::DecorationRole:
        return index.column() == What ? icon(lookOf(event.type).icon, theme().world(event.world)) : QVariant();
    case Qt::ToolTipRole:
        return plainTip(toQt(fmt::format("{}\n{}\nAt {} m in world {}", names_->of(event.a), names_->of(event.b),
                                         formatVector(event.point, 3), playback_->nameOf(event.world))));
    default: return {};
    }
}

QVariant EventModel::headerData(int section, Qt::Orientation orientation, int role) const {
    constexpr std::array<const char*, ColumnCount> titles{"Time", "Event", "Between", "And", "Strength"};
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return titles[static_cast<std::size_t>(section)];
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

QString EventModel::textOf(const SceneEvent& event, int column) const {
    switch (column) {
    case When: return QString::number(event.time, 'f', 3) + " s";
    case What: return lookOf(event.type).title;
    case First: return toQt(names_->of(event.a));
    case Second: return toQt(names_->of(event.b));
    default:
        return event.strengthUnit().empty()
                   ? ""
                   : QString::number(event.strength, 'f', 2) + ' ' + toQt(event.strengthUnit());
    }
}

} // namespace orrery
