#pragma once

#include "viewer/probe/probe.h"

class QComboBox;
class QGridLayout;
class QLabel;

namespace orrery {

class LayerMaskButton;

/// The fields of the probe's query, in scene space. It shows those that the kind of query reads.
class ProbeForm : public QWidget {
    Q_OBJECT
public:
    explicit ProbeForm(Probe& probe);

    void refresh();

private:
    struct Row {
        QLabel* label = nullptr;
        Field* field = nullptr;
    };

    QLabel* addRow(const QString& name, const QString& tip, QWidget* control);
    void listWorlds(std::size_t chosen);
    void showRefusal(const QString& reason);

    Probe& probe_;
    QGridLayout* grid_;
    std::vector<Row> rows_;
    LayerMaskButton* mask_;
    QComboBox* world_;
    QLabel* refusal_;
};

} // namespace orrery
