#pragma once

#include "engine/authoring/joints/joint_figure.h"
#include "viewer/render/view.h"

#include <QColor>

class QPainter;

namespace orrery {

/// Draws one joint from its rules, over whatever is in front of it.
class JointPainter {
public:
    /// The fan of a hinge's limits has a radius of that many pixels.
    JointPainter(QPainter& painter, const View& view, const JointFigure& figure, const QColor& color, double pixels);

    /// The lines to its bodies and its anchor, with its axes.
    void paintHolding();
    /// What it is free to do, and how far.
    void paintAxes();
    /// Only its anchor, and any rope, rod or spring between two points.
    void paintInCrowd();
    void paintBroken();

private:
    /// With a dark rim that sets it off from any body.
    void stroke(std::span<const Vec3> points, double width, const QColor& color);
    void stroke(std::span<const Vec3> points, double width) { stroke(points, width, color_); }
    void stroke(const Vec3& from, const Vec3& to, double width) { stroke(std::array{from, to}, width); }
    void fill(std::span<const Vec3> outline, double opacity);
    /// Across a direction, as the eye sees it.
    Vec3 sideways(const Vec3& direction) const;

    void paintLinks();
    void paintTurn(std::size_t turn);
    void paintSwing(double limit);
    void paintSlide(std::size_t slide);
    void paintTether();
    void paintCoil(const Vec3& from, const Vec3& to);
    void paintTarget(const Vec3& from, const Vec3& to);

    QPainter& painter_;
    const View& view_;
    const JointFigure& figure_;
    QColor color_;
    double radius_; // Metres.
    double detail_; // Metres: the size of stops and coils.
};

/// Of the fan of a turn's limits, as a share of the joint's radius, so that several do not hide each other.
double rimShareOf(const JointRules& rules, std::size_t turn);

} // namespace orrery
