#pragma once

#include "viewer/film/film_file.h"
#include "viewer/film/shot.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace orrery {

class NumberEdit;
class Viewport;

/// Asks what to render of a viewport's scene, and where to. It keeps its answers until it is next opened.
class RenderDialog : public QDialog {
    Q_OBJECT
public:
    struct Order {
        Shot shot;
        FilmFile file;
    };

    RenderDialog(Viewport& viewport, QWidget* parent);

    /// Does not block. The first time for each scene, it suggests this path, which has no suffix.
    void ask(const QString& suggested);
    /// What the fields say, of the scene as it is now, or what is wrong with them.
    Result<Order> order() const;

private:
    NumberEdit* addNumberBox(const QString& name, const QString& unit);
    void addRow(const QString& label, std::initializer_list<QWidget*> widgets);
    void listViews();
    /// Adds the ending of the chosen kind.
    void setStem(const QString& stem);
    void takePreset();
    void followPath();
    void followSize();
    void browse();
    void refresh();
    QSize presetSize(int index) const;
    /// A side that is no fit number is 0.
    QSize typedSize() const;
    Status readTimes(Order& wanted) const;

    Viewport& viewport_;
    QFormLayout* form_;
    QComboBox* kind_;
    NumberEdit* time_;
    NumberEdit* from_;
    NumberEdit* to_;
    NumberEdit* fps_;
    QComboBox* preset_;
    NumberEdit* width_;
    NumberEdit* height_;
    QComboBox* view_;
    QCheckBox* overlays_;
    QCheckBox* outline_;
    QCheckBox* transparent_;
    QLineEdit* path_;
    QLabel* summary_;
    QPushButton* render_;
    std::vector<Path> cameras_; // The last entries of `view_`.
    bool isNewScene_ = true;
};

} // namespace orrery
