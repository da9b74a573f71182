#include "viewer/analysis/plot_menu.h"

#include "engine/analysis/plots/attribute_numbers.h"
#include "viewer/icons.h"
#include "viewer/inspector/inspector.h"
#include "viewer/inspector/joint_readout.h"
#include "viewer/inspector/number_box.h"
#include "viewer/qt_text.h"
#include "viewer/workspace.h"

#include <QLabel>
#include <QMenu>

namespace orrery {
namespace {

/// With the part whose box was clicked, if one was.
std::optional<Plotted> plotOfRow(const Inspector& inspector, const AttributeRow& row, QWidget* clicked) {
    const AttributeInfo& attribute = row.attribute();
    const std::size_t numbers = numberNamesOf(attribute).size();
    if (numbers == 0)
        return std::nullopt;
    Plotted plotted(Quantity::Attribute);
    plotted.attribute = &attribute;
    plotted.isOfMaterial =
        attribute.owners.contains(Owner::Material) && &inspector.row(Inspector::Subject::Material, attribute) == &row;
    if (const auto box = static_cast<std::size_t>(row.findChildren<NumberBox*>().indexOf(clicked));
        numbers > 1 && box < numbers)
        plotted.part = box;
    return plotted;
}

std::optional<Plotted> plotOfJointLine(Workspace& workspace, const QWidget& line) {
    using enum Quantity;
    const std::string name = line.findChildren<QLabel*>().last()->objectName().toStdString();
    if (name == "force" || name == "torque")
        return name == "force" ? JointForces : JointTorques;
    if (name == "error")
        return JointError;
    const std::vector<Freedom> freedoms = freedomsOf(workspace.scene().node(workspace.selection().current().back()));
    if (freedoms.empty())
        return std::nullopt;
    const auto named = std::ranges::find(freedoms, std::string_view(name), &Freedom::name);
    const Freedom& freedom = named == freedoms.end() ? freedoms.front() : *named;
    Plotted plotted(freedom.turns() ? JointAngle : JointTravel);
    if (name == "speed")
        plotted = freedom.turns() ? TurnSpeed : SlideSpeed;
    else if (name == "effort")
        plotted = freedom.turns() ? TurnEffort : SlideEffort;
    if (freedoms.size() > 1)
        plotted.name = freedom.name;
    return plotted;
}

std::optional<Plotted> plotAt(const Inspector& inspector, Workspace& workspace, const QPoint& point) {
    QWidget* clicked = inspector.childAt(point);
    for (const QWidget* widget = clicked; widget && widget != &inspector; widget = widget->parentWidget()) {
        if (const auto* row = qobject_cast<const AttributeRow*>(widget))
            return plotOfRow(inspector, *row, clicked);
        if (dynamic_cast<const JointReadout*>(widget->parentWidget()))
            return plotOfJointLine(workspace, *widget);
    }
    return std::nullopt;
}

/// The whole and then each part, with the one that was clicked first.
std::vector<Plotted> offersFor(const Plotted& clicked) {
    std::vector<Plotted> offers{clicked};
    offers.front().part.reset();
    const std::size_t parts = offers.front().info().parts.size();
    for (std::size_t part = 0; parts > 1 && part < parts; ++part)
        offers.emplace_back(clicked).part = part;
    std::ranges::stable_partition(offers, [&](const Plotted& offer) { return offer == clicked; });
    return offers;
}

} // namespace

void addPlotMenu(Inspector& inspector, Workspace& workspace, const ShowPlot& show) {
    auto* menu = new QMenu(&inspector);
    menu->setObjectName("plotMenu");
    inspector.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&inspector, &QWidget::customContextMenuRequested, menu,
                     [&inspector, &workspace, show, menu](const QPoint& point) {
                         const auto clicked = plotAt(inspector, workspace, point);
                         if (!clicked)
                             return;
                         menu->clear();
                         for (const Plotted& offer : offersFor(*clicked))
                             menu->addAction(menu->isEmpty() ? icon("plot") : QIcon(),
                                             "Plot " + toQt(offer.info().label), menu, [show, offer] { show(offer); });
                         menu->popup(inspector.mapToGlobal(point));
                     });
}

} // namespace orrery
