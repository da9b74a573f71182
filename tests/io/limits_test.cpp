#include "engine/io/files/file_limits.h"
#include "engine/io/image_size.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/graph.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QImage>
#include <QLocale>
#include <QProcess>

#include <sys/resource.h>

#include <numeric>

namespace orrery::test {
namespace {

/// Sanitizers reserve far more memory, and take far longer, than the caps allow.
#ifdef ORRERY_SANITIZED
constexpr bool canCap = false;
#else
constexpr bool canCap = true;
#endif

constexpr rlim_t memoryCap = rlim_t{300} << 20;
constexpr rlim_t secondsCap = 30; // Of processor time, which a busy machine does not change.

template <class Entry>
std::string listOf(std::size_t count, const Entry& entry) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index)
        text.append(index == 0 ? "" : ",").append(entry(index));
    return text;
}

std::string emptyObjects(std::size_t count) {
    return listOf(count, [](std::size_t) { return "{}"; });
}

/// A small file in which many tracks use the same keys.
std::string sceneWithKeys(std::size_t atLeast) {
    std::vector<double> times(100'000);
    std::iota(times.begin(), times.end(), 0.0);
    const auto node = [](std::size_t id) {
        return fmt::format(R"({{"id": {}, "type": "light",
            "tracks": {{"light.intensity": {{"times": {{"data": 1}}, "values": {{"data": 1}}}}}}}})",
                           id);
    };
    return sceneText(listOf(atLeast / times.size() + 1, node),
                     fmt::format(R"("data": [{{"id": 1, "base64": "{}"}}])", packBulk(Numbers(times))));
}

std::string sceneWithTexture(int width, int height, const char* format) {
    QImage image(width, height, QImage::Format_Grayscale8);
    image.fill(0);
    QBuffer file;
    image.save(&file, format);
    return sceneText("", fmt::format(R"("materials": [{{"id": 1, "texture": "{}"}}])", viewOf(file.data().toBase64())));
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    /// What the program that ships says of the file, with little memory and time.
    static Status openCapped(const QString& path, rlim_t bytes = memoryCap) {
        QProcess process;
        process.setChildProcessModifier([bytes] {
            const rlimit memory{bytes, bytes};
            const rlimit seconds{secondsCap, secondsCap};
            if (canCap && (setrlimit(RLIMIT_DATA, &memory) != 0 || setrlimit(RLIMIT_CPU, &seconds) != 0))
                std::abort();
        });
        process.start(QCoreApplication::applicationDirPath() + "/orrery", {"tree", path, "--threads", "1"});
        if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit)
            return fail("it crashed");
        return process.exitCode() == 0 ? Status() : fail("{}", viewOf(process.readAllStandardError()));
    }

    Status open(std::string_view text) const { return openCapped(folder_.write("scene.orrery", text)); }

    Status openBlank(std::size_t bytes) const {
        const QString path = folder_.write("blank.orrery", "");
        return QFile::resize(path, static_cast<qint64>(bytes)) ? openCapped(path) : fail("no room for the file");
    }

private slots:
    void whatIsPastALimitIsRefusedInLittleMemory() {
        VERIFY_FAILS(openBlank(mostFileBytes + 1), "larger than 2 GiB");
        VERIFY_FAILS(open(std::string(1'000'000, '[')), "column 201: brackets are nested more than 200 deep");
        VERIFY_FAILS(open(sceneText(emptyObjects(mostPaths + 1))), "4000001 nodes");
        VERIFY_FAILS(open(sceneText("", R"("materials": [)" + emptyObjects(mostMaterials + 1) + "]")),
                     "1000001 materials");
        VERIFY_FAILS(open(sceneWithKeys(mostKeys)), "50100000 keys");

        const auto link = [](std::size_t id) { return fmt::format(R"({{"id": {}, "children": [{}]}})", id + 1, id); };
        VERIFY_FAILS(open(sceneText(listOf(deepestPath, link) + R"(, {"id": 0})")), "10000 levels deep");
        const auto fork = [](std::size_t id) {
            return fmt::format(R"({{"id": {}, "children": [{}, {}]}})", id + 2, id, id + 1);
        };
        VERIFY_FAILS(open(sceneText(listOf(100, fork) + R"(, {"id": 0}, {"id": 1})")), "4000000 paths");

        VERIFY_FAILS(
            open(sceneText(R"({"id": 1, "type": "terrain", "terrain": {"fill": [[0, 0, 0, 1e6, 1e6, 1e6]]}})")),
            "16384 chunks");
        VERIFY_FAILS(open(sceneWithTexture(16'385, 2, "png")), "16385 × 2 pixels");
        VERIFY_FAILS(open(sceneWithTexture(3, 16'385, "jpeg")), "3 × 16385 pixels");
        VERIFY_FAILS(open(sceneText("", R"("settings": {"duration": 86401})")), "to 86400");
        VERIFY_FAILS(open(sceneText("", R"("settings": {"fps": 1001})")), "to 1000");
        VERIFY_FAILS(open(sceneText("", R"("settings": {"physics_hz": 10001})")), "to 10000");
    }

    void whatIsAtALimitOpens() {
        must(open(sceneWithTexture(16'384, 2, "png")));
        must(open(sceneWithTexture(2, 16'384, "jpeg")));
        const auto withMetadata = [](std::size_t depth) {
            return sceneText(R"({"id": 1, "metadata": )" + std::string(depth, '[') + std::string(depth, ']') + "}");
        };
        must(open(withMetadata(deepestMetadata)));
        VERIFY_FAILS(open(withMetadata(deepestMetadata + 1)), "metadata is nested more than 100 deep");
    }

    void aLargeMeshThatIsWrittenInPlaceNeedsLittleMemory() {
        const std::string vertices = listOf(2'000'000, [](std::size_t) { return "[0,0,0]"; });
        must(open(sceneText(R"({"id": 1, "shape": {"vertices": [)" + vertices + "]}}")));
    }

    void runningOutOfMemoryIsAnErrorThatNamesTheFile() {
        if (!canCap)
            QSKIP("Memory cannot be capped under a sanitizer.");
        VERIFY_FAILS(openBlank(2 * memoryCap), "blank.orrery: there is not enough memory");
        VERIFY_FAILS(open(sceneWithKeys(mostKeys / 2)), "scene.orrery: there is not enough memory");

        // Under each cap it runs out at another point.
        const QString keyed = folder_.write(
            "keyed.orrery", sceneText(listOf(80'000, [](std::size_t id) {
                return fmt::format(
                    R"({{"id": {}, "scale": [1, 2, 3], "tracks": {{"position": [{{"time": 0, "value": [1, 2, 3]}}]}}}})",
                    id);
            })));
        for (rlim_t mebibytes = 40; mebibytes < 64; ++mebibytes)
            VERIFY_FAILS(openCapped(keyed, mebibytes << 20), "keyed.orrery: there is not enough memory");
    }

    void theManualStatesTheLimits() {
        const QString page = must(readFile("docs/limits.md"));
        const auto whole = [](const AttributeInfo& attribute) { return static_cast<std::size_t>(attribute.range.max); };
        const std::map<QString, std::size_t> limits{{"Size of a file", mostFileBytes >> 30},
                                                    {"Nesting of brackets", deepestNesting},
                                                    {"Nesting of `metadata`", deepestMetadata},
                                                    {"Nodes", mostPaths},
                                                    {"Paths", mostPaths},
                                                    {"Depth of the hierarchy", deepestPath},
                                                    {"Materials", mostMaterials},
                                                    {"Keys", mostKeys},
                                                    {"A side of a texture", longestTextureSide},
                                                    {"`duration`", whole(attr::duration)},
                                                    {"`fps`", whole(attr::fps)},
                                                    {"`physics_hz`", whole(attr::physicsHz)}};
        for (const auto& [what, most] : limits) {
            const QString stated = page.section("\n| " + what, 1).section('|', 1, 1).trimmed().section(' ', 0, 0);
            QCOMPARE(what + ' ' + stated, what + ' ' + QLocale(QLocale::English).toString(qulonglong{most}));
        }
    }
};

ORRERY_SUITE(LimitsTest)

} // namespace orrery::test

#include "limits_test.moc"
