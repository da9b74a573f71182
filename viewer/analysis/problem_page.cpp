#include "viewer/analysis/problem_page.h"

#include "engine/world/scripts/script_step.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/viewport/go_to.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace orrery {
namespace {

constexpr int lineHeight = 16;
constexpr int padding = 3;

/// The path of a robot's last link would crowd out what is said of it.
QString withShortPaths(QString text, const Problem& problem) {
    const auto [shorter, longer] = std::minmax(
        problem.node, problem.other, [](const auto& a, const auto& b) { return a.name.size() < b.name.size(); });
    for (const Problem::Place* place : {&longer, &shorter})
        if (const QString path = toQt(place->name); place->path.size() > 2)
            text.replace(path, "…/" + path.section('/', -1));
    return text;
}

/// The kind over the time, and beside them the cause over the remedy.
class ProblemDelegate : public QStyledItemDelegate {
public:
    ProblemDelegate(const ProblemModel& model, ProblemPage* page)
        : QStyledItemDelegate(page), model_(model), page_(*page) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Problem& problem = model_.problemAt(index.row());
        const QRect& row = option.rect;
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(row, option.palette.highlight());
        painter->fillRect(row.left(), row.bottom(), row.width(), 1, faded(theme().border, 0.45));
        const QColor tone = problem.stopsItsWorld() ? theme().error : theme().keyed;
        icon("warning", tone).paint(painter, {row.left() + 10, row.top() + padding, lineHeight, lineHeight});

        int right = row.right() - 6;
        painter->setPen(theme().accent);
        for (const auto& [action, box] : page_.linksOf(index)) {
            painter->drawText(box, Qt::AlignCenter, action->label);
            right = box.left();
        }

        const auto write = [&](int left, int line, const QColor& color, const QString& text) {
            const QRect box(row.left() + left, row.top() + padding + line * lineHeight, right - row.left() - left,
                            lineHeight);
            painter->setPen(color);
            painter->drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(text, Qt::ElideMiddle, box.width()));
        };
        constexpr int afterIcon = 34;
        write(afterIcon, 0, tone, toQt(infoOf(problem.kind).title));
        if (problem.time)
            write(afterIcon, 1, theme().dimText, QString::number(*problem.time, 'f', 3) + " s");
        const QString cause = toSentence(problem.cause);
        const bool fits = option.fontMetrics.horizontalAdvance(cause) <= right - row.left() - TimeAxis::gutter;
        write(TimeAxis::gutter, 0, theme().text, fits ? cause : withShortPaths(cause, problem));
        write(TimeAxis::gutter, 1, theme().dimText, toSentence(problem.remedy));
    }

private:
    const ProblemModel& model_;
    const ProblemPage& page_;
};

} // namespace

ProblemPage::ProblemPage(Viewport& viewport, ProblemModel& model)
    : RowList(model, 2 * (lineHeight + padding)), problems_(model) {
    setObjectName("problems");
    setAccessibleName("Problems");
    horizontalHeader()->hide();
    setItemDelegate(new ProblemDelegate(model, this));
    const auto describe = [this, &model] { setEmptyText(model.isChecking() ? "Checking…" : "No problems found."); };
    connect(&model, &ProblemModel::progressed, this, describe);
    describe();
    connect(this, &RowList::chosen, this,
            [&viewport, &model](const QModelIndex& index) { goToProblem(viewport, model.problemAt(index.row())); });
}

std::vector<std::pair<const ProblemPage::RowAction*, QRect>> ProblemPage::linksOf(const QModelIndex& index) const {
    std::vector<std::pair<const RowAction*, QRect>> links;
    const QRect row = visualRect(index);
    int right = row.right();
    for (const RowAction& action : rowActions_) {
        if (!index.isValid() || !action.appliesTo(problems_.problemAt(index.row())))
            continue;
        const int width = fontMetrics().horizontalAdvance(action.label) + 24;
        links.emplace_back(&action, QRect(right -= width, row.top(), width, row.height()));
    }
    return links;
}

void ProblemPage::mouseReleaseEvent(QMouseEvent* event) {
    RowList::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    for (const auto& [action, box] : linksOf(index))
        if (event->button() == Qt::LeftButton && index == currentIndex() && box.contains(event->pos()))
            return action->run(Problem(problems_.problemAt(index.row())));
}

void goToProblem(Viewport& viewport, const Problem& problem) {
    Workspace& workspace = viewport.workspace();
    const Occurrences& occurrences = workspace.occurrences();
    if (problem.time)
        goTo(viewport, {.time = problem.time,
                        .occurrences = {occurrences.find(problem.node.path), occurrences.find(problem.other.path)}});
    // With nothing selected the inspector shows the settings, which is where a problem without a node lies.
    if (workspace.scene().contains(problem.node.path))
        workspace.selection().set({problem.node.path});
    if (problem.kind == ProblemKind::ScriptError)
        emit workspace.scriptRequested(problem.node.path, 0);
}

} // namespace orrery
