#include "engine/scene/joint_kinds.h"
#include "viewer/drop_down_button.h"
#include "viewer/icons.h"
#include "viewer/inspector/field.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>

#include <unordered_set>

namespace orrery {
namespace {

/// A pop-up list of the scene's bodies, or of the joints to follow, that typing narrows.
/// Those that the current joint can reach come first.
class NodePicker final : public QFrame {
public:
    NodePicker(Workspace& workspace, bool listsJoints, QString nothing, std::function<void(NodeId)> choose,
               QWidget* parent)
        : QFrame(parent, Qt::Popup), workspace_(workspace), listsJoints_(listsJoints), nothing_(std::move(nothing)),
          choose_(std::move(choose)) {
        setObjectName("palette");
        setAttribute(Qt::WA_DeleteOnClose);
        query_->setPlaceholderText(listsJoints ? "Search joints" : "Search bodies");
        query_->installEventFilter(this);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setIconSize({16, 16});
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(5, 5, 5, 5);
        column->setSpacing(4);
        for (QWidget* part : std::array<QWidget*, 3>{query_, list_, more_})
            column->addWidget(part);
        connect(query_, &QLineEdit::textChanged, this, &NodePicker::list);
        connect(query_, &QLineEdit::returnPressed, this, &NodePicker::chooseCurrent);
        connect(list_, &QListWidget::itemClicked, this, &NodePicker::chooseCurrent);
        list({});
    }

    void popUpAt(const QWidget& anchor, NodeId current) {
        for (int row = 0; row < list_->count(); ++row)
            if (list_->item(row)->data(Qt::UserRole).toLongLong() == numberOf(current))
                list_->setCurrentRow(row);
        const QRect room = anchor.screen()->availableGeometry();
        QRect box(0, 0, 280, 280);
        box.moveTopRight(anchor.mapToGlobal(anchor.rect().bottomRight()));
        box.moveTo(std::max(box.left(), room.left()), std::min(box.top(), room.bottom() - box.height()));
        setGeometry(box);
        show();
        query_->setFocus();
    }

protected:
    bool eventFilter(QObject* /*query*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool movesInList =
            key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        return movesInList && QApplication::sendEvent(list_, event);
    }

private:
    void list(const QString& query) {
        constexpr std::size_t longestList = 100;
        const std::vector<std::size_t> found = matching(query.trimmed());
        list_->clear();
        if (query.trimmed().isEmpty())
            (new QListWidgetItem(nothing_, list_))->setData(Qt::UserRole, qlonglong{numberOf(noNode)});
        for (const std::size_t place : std::span(found).first(std::min(found.size(), longestList)))
            addItem(place);
        list_->setCurrentRow(0);
        more_->setText(found.empty() ? QString("No %1 is called that.").arg(listsJoints_ ? "joint" : "body")
                                     : QString("%1 more: type to narrow the list.").arg(found.size() - longestList));
        more_->setVisible(list_->count() == 0 || found.size() > longestList);
    }

    bool isOffered(const Node& node, const Node& joint) const {
        return listsJoints_ ? node.type == NodeType::Joint && isAxialJoint(node) && node.id != joint.id
                            : node.collides();
    }

    /// One occurrence of each node. An exact name goes before the rest.
    std::vector<std::size_t> matching(const QString& query) const {
        const Occurrences& occurrences = workspace_.occurrences();
        const std::size_t joint = occurrences.find(workspace_.selection().current());
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < occurrences.size() && joint != noIndex; ++index)
            if (const Node& node = *occurrences[index].node;
                isOffered(node, *occurrences[joint].node) && toQt(node.name).contains(query, Qt::CaseInsensitive))
                found.push_back(index);
        std::ranges::stable_partition(
            found, [&](std::size_t place) { return toQt(occurrences[place].node->name).size() == query.size(); });
        std::ranges::stable_partition(found, [&](std::size_t place) {
            return occurrences[place].physicsRoot == occurrences[joint].rootFor(occurrences[place].isFlat);
        });
        std::unordered_set<NodeId> seen;
        std::erase_if(found, [&](std::size_t place) { return !seen.insert(occurrences[place].node->id).second; });
        return found;
    }

    void addItem(std::size_t place) {
        const Occurrence& occurrence = workspace_.occurrences()[place];
        QString text = toQt(occurrence.node->name);
        if (occurrence.parent != noIndex)
            text += "  ·  in " + toQt(workspace_.occurrences()[occurrence.parent].node->name);
        const QColor world = theme().world(workspace_.playback()->worldOf(place));
        auto* item = new QListWidgetItem(icon(iconNameOf(*occurrence.node), world), text, list_);
        item->setData(Qt::UserRole, qlonglong{numberOf(occurrence.node->id)});
    }

    void chooseCurrent() {
        if (const QListWidgetItem* item = list_->currentItem()) {
            close();
            choose_(NodeId{item->data(Qt::UserRole).toLongLong()});
        }
    }

    Workspace& workspace_;
    bool listsJoints_;
    QString nothing_;
    std::function<void(NodeId)> choose_;
    QLineEdit* query_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
    QLabel* more_ = plainLabel({}, "dim");
};

class ReferenceField final : public Field {
public:
    ReferenceField(const AttributeInfo& attribute, Workspace& workspace)
        : nothing_(&attribute == &attr::jointB ? "the world" : "none") {
        add(button_);
        connect(button_, &QPushButton::clicked, this,
                [this, &workspace, listsJoints = &attribute == &attr::jointFollows] {
                    const auto choose = [this](NodeId chosen) { emit edited(FieldEdit::to(numberOf(chosen))); };
                    (new NodePicker(workspace, listsJoints, nothing_, choose, this))->popUpAt(*button_, shown_);
                });
    }

    void display(std::span<const Value> values, const Scene& scene) override {
        shown_ = valueAs<NodeId>(values.front());
        const Node* node = scene.find(shown_);
        const QString name = node ? toQt(node->name) : nothing_;
        button_->setTitle(differ(values) ? "mixed" : name);
    }

private:
    QString nothing_;
    NodeId shown_ = noNode;
    DropDownButton* button_ = new DropDownButton;
};

} // namespace

Field* createReferenceField(const AttributeInfo& attribute, Workspace& workspace) {
    return new ReferenceField(attribute, workspace);
}

} // namespace orrery
