#include "viewer/analysis/problem_model.h"

#include "engine/analysis/problems.h"
#include "engine/capture/growth.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

/// A drag edits the scene many times a second, and only where it ends is worth checking.
constexpr std::chrono::milliseconds pauseAfterEdit{150};

} // namespace

ProblemModel::ProblemModel(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, &ProblemModel::check);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] { show({}); });
}

int ProblemModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant ProblemModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const Problem& problem = problemAt(index.row());
    const QString text = toSentence(problem.cause) + '\n' + toSentence(problem.remedy);
    return role == Qt::ToolTipRole ? plainTip(text) : text;
}

void ProblemModel::check() {
    const double duration = workspace_.scene().settings().get(attr::duration);
    const auto scan = std::make_shared<ProblemScan>(workspace_.playback(), duration);
    const auto use = [this](const ProblemList& problems) { show(problems); };
    if (grownSince(std::exchange(checked_, workspace_.scene()), workspace_.scene()))
        runner_.follow(scan, use);
    else
        runner_.start(scan, use, pauseAfterEdit);
    emit progressed();
}

void ProblemModel::show(const ProblemList& problems) {
    if (problems != problems_) {
        beginResetModel();
        problems_ = problems;
        rows_ = problems.listed;
        for (std::size_t index = 0; index < problemKinds.size(); ++index) {
            const auto kind = static_cast<ProblemKind>(index);
            if (problems.unlisted[index] > 0)
                rows_.insert(std::ranges::upper_bound(rows_, kind, {}, &Problem::kind),
                             {.kind = kind,
                              .cause = fmt::format("and {} more of this kind", problems.unlisted[index]),
                              .remedy = "they are listed as these are put right"});
        }
        endResetModel();
    }
    emit progressed();
}

} // namespace orrery
