#pragma once

#include "engine/physics/query.h"
#include "viewer/render/picture.h"

#include <QColor>

class QPainter;
class QPen;

namespace orrery {

/// Draws one query and its result, which are in scene space, in the colour of its outcome.
class QueryDrawing {
public:
    QueryDrawing(QPainter& painter, const Picture& picture, const Query& query, const Course& course,
                 const Result<QueryResult>& result);

    void drawInBrief(const QString& tag = {}) const;
    /// With normals, what it skips and a verdict. It never blames the carrier's own body.
    void drawInFull(std::size_t carrier, const QString& tag = {}) const;

private:
    void drawCourse(double width) const;
    void drawHits(bool withNormals) const;
    void drawSkipped(std::size_t carrier) const;
    /// Names the first hit, or else says why the culprit was skipped.
    void drawVerdict(std::size_t carrier, const QString& lead) const;
    void drawVolume(const Collider& volume, const Vec3& centre, const QPen& pen) const;
    void drawCross(const Vec2& centre) const;
    /// At the first of the places that is in view.
    void drawLabel(std::initializer_list<Vec3> places, const QString& text, bool isAbove = false) const;

    Vec3 middleOf(std::size_t occurrence) const;
    Vec3 placeOf(const Hit& hit) const;
    Vec3 placeOf(const Skipped& skipped) const;
    /// Nothing for a point that is out of view, or at the eye itself.
    std::optional<Vec2> pixelOf(const Vec3& point) const;

    QPainter& painter_;
    const Picture& picture_;
    const View& view_;
    const Query& query_;
    const QueryTraits& traits_;
    Line line_;
    bool hasAnswer_;
    QueryResult result_;
    QColor color_;
    double travel_; // To the impact, or to the end of its reach.
};

} // namespace orrery
