#pragma once

#include "engine/physics/layers.h"
#include "engine/scene/node.h"
#include "viewer/drop_down_button.h"

namespace orrery {

class Workspace;

/// Its name, or "Layer 3" without one.
QString layerTitle(const Settings& settings, int layer);
/// "All layers", "No layers", "Ground, Player" or "All but Debris".
QString maskTitle(const Settings& settings, LayerMask mask);
/// Counts each path of a shared body, and terrain.
std::array<std::size_t, layerCount> bodiesOnLayers(const Workspace& workspace);
/// Layer 0, and those that have a name, a body or an ignored pair.
LayerMask layersInUse(const Workspace& workspace);

/// Reads as its mask in the scene's layer names, and opens a list of them to tick.
class LayerMaskButton : public DropDownButton {
    Q_OBJECT
public:
    explicit LayerMaskButton(Workspace& workspace);

    LayerMask mask() const { return mask_; }
    /// Emits nothing.
    void setMask(LayerMask mask);
    /// Reads "mixed" until it is next given a mask.
    void showMixed();

signals:
    /// `decided` are the layers that the choice was about: one, or all.
    void maskChosen(quint32 bits, quint32 decided = ~0U);

private:
    void listLayers();
    void choose(LayerMask mask, LayerMask decided = {});
    void showTitle();

    Workspace& workspace_;
    LayerMask mask_;
    bool isMixed_ = false;
};

} // namespace orrery
