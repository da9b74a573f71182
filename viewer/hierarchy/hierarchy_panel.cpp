#include "viewer/hierarchy/hierarchy_panel.h"

#include "viewer/commands/keymap.h"
#include "viewer/icons.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace orrery {

HierarchyPanel::HierarchyPanel(Workspace& workspace)
    : model_(workspace), view_(std::make_unique<HierarchyView>(workspace, model_)), search_(new QLineEdit) {
    search_->setObjectName("search");
    const auto showShortcut = [this] { search_->setPlaceholderText(withShortcut("Search", "edit.find")); };
    showShortcut();
    connect(&keymap(), &Keymap::changed, this, showShortcut);
    search_->addAction(icon("search", theme().dimText), QLineEdit::LeadingPosition);
    search_->setFocusPolicy(Qt::ClickFocus);
    search_->installEventFilter(this);
    QToolButton* components = iconButton("components", "Show components: the parts that a shape is built from");
    components->setObjectName("components");
    components->setCheckable(true);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 0, 2, 5);
    top->setSpacing(4);
    top->addWidget(search_);
    top->addWidget(components);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(view_.get());

    connect(components, &QToolButton::toggled, this,
            [&workspace](bool shown) { workspace.setComponents(hierarchy::Components{shown}); });
    connect(search_, &QLineEdit::textChanged, view_.get(), &HierarchyView::search);
    connect(search_, &QLineEdit::returnPressed, this, [this, &workspace] {
        if (const Path match = model_.firstMatch(); !match.empty()) {
            workspace.selection().set({match});
            search_->clear();
            view_->setFocus();
        }
    });
    connect(&workspace, &Workspace::sceneReplaced, search_, &QLineEdit::clear);
}

HierarchyPanel::~HierarchyPanel() = default;

void HierarchyPanel::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

bool HierarchyPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape)
        search_->clear();
    if (key == Qt::Key_Escape || key == Qt::Key_Down)
        view_->setFocus();
    return false;
}

} // namespace orrery
