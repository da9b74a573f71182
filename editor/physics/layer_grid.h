#pragma once

#include "engine/physics/layers.h"
#include "engine/scene/node.h"

#include <QAbstractScrollArea>

class QLineEdit;

namespace orrery {

/// A row for each layer with its name and its bodies, and a triangle of boxes that tick the pairs that collide.
/// The names and the headings stay in view when it scrolls.
class LayerGrid : public QAbstractScrollArea {
    Q_OBJECT
public:
    struct Content {
        Settings settings;
        std::vector<int> layers;
        std::array<std::size_t, layerCount> bodies{};
        std::optional<int> spare; // It has a last row, with only a name to fill in.
    };

    LayerGrid();

    void display(Content content);
    /// In the viewport. The layers must be listed.
    QRect boxOf(int first, int second) const;
    QRect nameOf(int layer) const;
    const std::vector<int>& layers() const { return content_.layers; }

signals:
    void renamed(int layer, const QString& name);
    void toggled(int first, int second, bool collide);
    /// What the pointer or the arrow keys are on, in words. Empty for nothing.
    void described(const QString& text);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// Places in the list of layers. Columns run from its end to its start, so that every row begins at its name.
    struct Spot {
        int row = -1;
        int column = -1; // None on the name.

        bool operator==(const Spot&) const = default;
    };

    int count() const { return static_cast<int>(content_.layers.size()); }
    int rowCount() const { return count() + (content_.spare ? 1 : 0); }
    int layerAt(int place) const;
    int placeOf(int layer) const;
    QString titleAt(int place) const;
    QRect rowRect(int row) const;
    QRect cellRect(const Spot& spot) const;
    Spot spotAt(const QPoint& point) const;
    Spot beside(const Spot& spot, int arrowKey) const;
    QString describe(const Spot& spot) const;

    void paintNames(QPainter& painter) const;
    void paintHeadings(QPainter& painter) const;
    void paintBoxes(QPainter& painter) const;

    void fitScrollBars();
    void scrollTo(const Spot& spot);
    void hover(const Spot& spot);
    void change(const Spot& spot);
    void startRenaming(int layer);
    void finishRenaming(bool keep);

    Content content_;
    LayerMatrix matrix_;
    int namesWidth_ = 0;
    int headingHeight_ = 0;
    Spot hovered_;
    QLineEdit* name_;
    std::optional<int> renaming_;
    bool hadFocus_ = false; // When the renaming began.
};

} // namespace orrery
