#include "editor/phase_screens/phase_screens.h"

#include "engine/io/files/files.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/structures.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImageReader>

namespace orrery {
namespace {

/// The scene file holds each height as text.
constexpr int longestSide = 1024;

/// From 0 for black to 1 for white, with just enough decimals to tell 16-bit greys apart.
double heightOf(QRgba64 pixel) {
    const double grey = 0.2126 * pixel.red() + 0.7152 * pixel.green() + 0.0722 * pixel.blue();
    return std::round(grey / 65'535 * 1e5) / 1e5;
}

Result<PhaseScreen> decodeHeights(QByteArray bytes) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    if (reader.format() != "png" && reader.format() != "jpeg")
        return fail("it is not a PNG or JPEG image");
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > longestSide)
        return fail("it has {} × {} pixels, and no side may have more than {}", size.width(), size.height(),
                    longestSide);
    const QImage image = reader.read().convertToFormat(QImage::Format_RGBA64);
    if (image.isNull())
        return fail("the image is damaged");
    std::vector<double> heights;
    for (int row = 0; row < image.height(); ++row) {
        const auto* pixels = reinterpret_cast<const QRgba64*>(image.constScanLine(row));
        std::transform(pixels, pixels + image.width(), std::back_inserter(heights), heightOf);
    }
    return PhaseScreen{Numbers(std::move(heights)), image.width()};
}

Result<PhaseScreen> readHeights(const QString& path) {
    auto screen = readFile(path).and_then(decodeHeights);
    return screen ? screen : fail("cannot use {} as a phase screen: {}", path.toStdString(), screen.error().message);
}

/// Each keeps its scale. One that has gone since the image was chosen is skipped.
Result<Scene> withHeights(const Scene& scene, std::span<const NodeId> nodes, const PhaseScreen& screen) {
    SceneBuilder draft(scene);
    for (const NodeId id : nodes) {
        if (const Node* node = scene.find(id); !node || node->type != NodeType::Mob)
            continue;
        draft.edit(id).set(attr::phaseScreenHeights, screen.heights);
        draft.edit(id).set(attr::phaseScreenColumns, screen.columns);
    }
    return draft.freeze();
}

std::vector<NodeId> screenableNodes(const Editor& editor) {
    std::vector<NodeId> nodes = editor.document.selectedNodes();
    std::erase_if(nodes, [&](NodeId id) { return !editor.scene().node(id).hasShape(); });
    return nodes;
}

} // namespace

void choosePhaseScreen(Editor& editor, QWidget& window) {
    auto* dialog = new QFileDialog(&window, "Choose a Height Map", {}, "Images (*.png *.jpg *.jpeg *.PNG *.JPG)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const auto apply = [&editor, nodes = screenableNodes(editor)](const Result<PhaseScreen>& screen) {
        editor.document.apply("Set Phase Screen", screen.and_then([&](const PhaseScreen& read) {
            return withHeights(editor.scene(), nodes, read);
        }));
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &editor.document, [&editor, apply](const QString& path) {
        editor.slowEdits.run([path] { return readHeights(path); }, apply);
    });
    dialog->open();
}

void removePhaseScreen(Editor& editor) {
    SceneBuilder draft(editor.scene());
    for (const NodeId id : editor.document.selectedNodes()) {
        AttributeSet& attributes = draft.edit(id).attributes;
        attributes.reset(attr::phaseScreenHeights);
        attributes.reset(attr::phaseScreenColumns);
        attributes.reset(attr::phaseScreenScale);
    }
    editor.document.apply("Remove Phase Screen", draft.freeze());
}

} // namespace orrery
