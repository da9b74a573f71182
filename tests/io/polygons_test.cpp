#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/shape.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDataStream>
#include <QStringEncoder>

namespace orrery::test {

/// OBJ, PLY, STL and OFF. The plain files hold one triangle, from the origin to (0.5, 0, 0) and (0, 2, 9).
class PolygonsTest : public QObject {
    Q_OBJECT

    const std::string objVertices_ = "v 0 0 0\nv 0.5 0 0\nv 0 2 9\n";
    const std::string plyVertices_ = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    const std::string plyFaces_ = "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
    const std::string plyHeader_ = "ply\nformat ascii 1.0\n" + plyVertices_ + plyFaces_;
    const std::string corners_ = "0 0 0\n0.5 0 0\n0 2 9\n";
    const std::string stlFacet_ =
        "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0.5 0 0\nvertex 0 2 9\nendloop\nendfacet\n";
    const std::map<QString, std::string> plainFiles_{{"obj", objVertices_ + "f 1 2 3\n"},
                                                     {"ply", plyHeader_ + corners_ + "3 0 1 2\n"},
                                                     {"stl", stlFacet_ + "endsolid\n"},
                                                     {"off", "OFF\n3 1 0\n" + corners_ + "3 0 1 2\n"}};
    ScratchFolder folder_;

    Result<LoadedScene> open(const QString& suffix, std::string_view bytes) const {
        return openScene(folder_.write("m." + suffix, bytes));
    }

    static const Node& meshIn(const Scene& scene, std::string_view path = "/m") {
        return scene.node(idIn(scene, path));
    }

    void verifyTriangle(const QString& suffix, const std::string& bytes) const {
        const auto [scene, warnings] = must(open(suffix, bytes));
        QCOMPARE(warnings, Warnings());
        QVERIFY2(meshIn(scene).get(attr::shapeVertices) == Points({{0, 0, 0}, {0.5F, 0, 0}, {0, 2, 9}}), bytes.c_str());
        QVERIFY2(meshIn(scene).get(attr::shapeTriangles) == Triangles({Triangle(0, 1, 2)}), bytes.c_str());
    }

    static std::string packed(QDataStream::ByteOrder order, auto... numbers) {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setByteOrder(order);
        stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
        (stream << ... << numbers);
        return bytes.toStdString();
    }

    static std::string packedCorners(QDataStream::ByteOrder order) {
        return packed(order, 0.0F, 0.0F, 0.0F, 0.5F, 0.0F, 0.0F, 0.0F, 2.0F, 9.0F);
    }

private slots:
    void everyFormatReadsAlikeHoweverItIsTyped() {
        for (const auto& [suffix, bytes] : plainFiles_) {
            const auto changed = [&](const char* from, const char* to) {
                return QByteArray::fromStdString(bytes).replace(from, to).toStdString();
            };
            const QByteArray wide =
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromStdString(bytes));
            for (const std::string& form :
                 {bytes, changed("\n", "\r\n"), changed("\n", "\r"), changed("\n", " \n\n  "), changed(" ", "\t"),
                  changed("0.5", "\t.5"), changed("0.5", "+5E-1"), changed("0.5", "0,5"), changed(" 9", " 9."),
                  changed("0 2 9", ".0 2 9 # top"), bytes.substr(0, bytes.size() - 1), "\xEF\xBB\xBF" + bytes,
                  wide.toStdString()})
                verifyTriangle(suffix, form);
        }
    }

    void aNumberThatIsWrongOrAmbiguousIsRefusedByLine() {
        for (const auto& [suffix, bytes] : plainFiles_) {
            const auto line = std::ranges::count(bytes.substr(0, bytes.find("0.5")), '\n') + 1;
            for (const char* word : {"0.5m", "1,250", "0.5.1", "1e99x", ""})
                VERIFY_FAILS(open(suffix, viewOf(QByteArray::fromStdString(bytes).replace("0.5", word))),
                             fmt::format("m.{}: line {}: ", suffix.toStdString(), line));
        }
    }

    void objFacesHaveManyForms() {
        for (const char* face : {"f 1 2 3 # top", "f -3 -2 -1", "f 1 \\\n 2 3", "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1",
                                 "v 5 5 5\ns off\nf 1 2 3"})
            verifyTriangle("obj", objVertices_ + face);
        verifyTriangle("obj", "f 1 2 3\n" + objVertices_);
    }

    void aFaceWithoutItsVertexIsRefused() {
        VERIFY_FAILS(open("obj", objVertices_ + "f 1 2 4"), "line 4: there is no vertex 4");
        VERIFY_FAILS(open("obj", objVertices_ + "f 0 1 2"), "line 4: there is no vertex 0");
        VERIFY_FAILS(open("obj", objVertices_ + "f -4 1 2"), "line 4: there is no vertex -4");
        VERIFY_FAILS(open("obj", "v0 0 0\n" + objVertices_ + "f 1 2 3"), "line 1: expected a keyword");
        VERIFY_FAILS(open("ply", plyHeader_ + corners_ + "3 0 1 3"), "line 13: there is no vertex 3");
        VERIFY_FAILS(open("off", "OFF\n3 1 0\n" + corners_ + "3 0 1 3"), "line 6: there is no vertex 3");
    }

    void aFileMustHoldWhatItCounts() {
        VERIFY_FAILS(open("ply", plyHeader_ + corners_), "ends after 0 of the 1 entries");
        VERIFY_FAILS(open("ply", plainFiles_.at("ply") + "3 2 1 0\n"), "more than the header counts");
        VERIFY_FAILS(open("ply", "ply\nformat ascii 1.0\nelement vertex 0\nend_header\n"), "holds no faces");
        VERIFY_FAILS(open("off", "OFF\n4 1 0\n" + corners_), "ends after 3 of its 4 vertices");
        VERIFY_FAILS(open("obj", "# nothing\n"), "holds no faces");
        VERIFY_FAILS(open("stl", stlFacet_.substr(0, stlFacet_.find("endloop"))), "in the middle of a facet");
        VERIFY_MENTIONS(must(open("stl", stlFacet_)).warnings, "may be cut short");
    }

    void binaryFilesAgreeWithText() {
        for (const auto order : {QDataStream::LittleEndian, QDataStream::BigEndian}) {
            const std::string ply =
                fmt::format("ply\nformat binary_{}_endian 1.0\n", order == QDataStream::BigEndian ? "big" : "little") +
                plyVertices_ + plyFaces_ + packedCorners(order) + packed(order, quint8{3}, 0, 1, 2);
            verifyTriangle("ply", ply);
            VERIFY_FAILS(open("ply", ply.substr(0, ply.size() - 1)), "face 0: the file ends here");
            VERIFY_FAILS(open("ply", ply + "more"), "4 bytes more");
        }
        constexpr auto order = QDataStream::LittleEndian;
        const auto stl = [](int count) {
            return fmt::format("{:80}", "solid, though binary") + packed(order, count, 0.0F, 0.0F, 0.0F) +
                   packedCorners(order) + packed(order, quint16{0});
        };
        verifyTriangle("stl", stl(1));
        VERIFY_FAILS(open("stl", stl(2)), "it has 1 of its 2 triangles");
    }

    void surveyCoordinatesKeepTheirMillimetres() {
        for (const auto& [suffix, bytes] : plainFiles_) {
            const QByteArray far = QByteArray::fromStdString(bytes)
                                       .replace("normal 0 0 0", "normal 0 0 1")
                                       .replace("0 0 0", "500000.101 5400000.101 0")
                                       .replace("0.5 0 0", "500000.302 5400000.101 0")
                                       .replace("0 2 9", "500000.101 5400000.243 0");
            const Scene scene = must(open(suffix, viewOf(far))).scene;
            Played played(scene);
            const Bounds bounds = visibleExtent(played.at(0).tableau, noIndex).bounds;
            VERIFY_NEAR(bounds.min, Vec3(500000.101, 5400000.101, 0), 1e-5);
            VERIFY_NEAR(bounds.size(), Vec3(0.201, 0.142, 0), 1e-5);
        }
    }

    void coloursAreSharesOrBytes() {
        const std::string bytes = "0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n";
        const std::string colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        for (const auto& [suffix, text] : std::vector<std::pair<QString, std::string>>{
                 {"obj", "v 0 0 0 255 0 0\nv 1 0 0 0 255 0\nv 0 1 0 0 0 255\nf 1 2 3"},
                 {"off", "COFF 3 1 0\n" + bytes + "3 0 1 2"},
                 {"off", "OFF 3 1 0\n" + corners_ + "3 0 1 2 0.0 1.0 0.0"},
                 {"ply", "ply\nformat ascii 1.0\n" + plyVertices_ + colors + plyFaces_ + bytes + "3 0 1 2"}}) {
            const Scene scene = must(open(suffix, text)).scene;
            QVERIFY2(distance(meshIn(scene).get(attr::shapeColors)[1], Vec4f(0, 1, 0, 1)) < 1e-6F, text.c_str());
        }
    }

    void whatIsLeftOutIsNamed() {
        const Warnings obj = must(open("obj", plainFiles_.at("obj") + "cstype bezier\nwobble 1\n")).warnings;
        VERIFY_MENTIONS(obj, "free-form");
        VERIFY_MENTIONS(obj, "wobble");
        const Warnings ply =
            must(open("ply", "ply\nformat ascii 1.0\nelement camera 1\nproperty float zoom\n" + plyVertices_ +
                                 "property float quality\nend_header\n" + "2\n0 0 0 1\n1 0 0 1\n0 1 0 1\n"))
                .warnings;
        VERIFY_MENTIONS(ply, "camera");
        VERIFY_MENTIONS(ply, "left out: quality");
        folder_.write("m.mtl", "newmtl A\n");
        VERIFY_MENTIONS(must(open("obj", "mtllib old.mtl\n" + plainFiles_.at("obj"))).warnings, "stands in for");
    }

    void textThatIsNotValidIsNamedAndNotGuessed() {
        const auto [scene, warnings] = must(open("obj", "# Old\no K\xE4se\n" + plainFiles_.at("obj")));
        QCOMPARE(meshIn(scene, "/m/K\uFFFDse").get(attr::shapeTriangles).size(), 1U);
        QCOMPARE(warnings.size(), 1U);
        VERIFY_MENTIONS(warnings, "\"m.obj\" may be garbled or mixed up: line 2 is not valid UTF-8");
        VERIFY_MENTIONS(must(open("nff", "# \xE4\ns 0 0 0 1\n")).warnings, "\"m.nff\" may be garbled");
    }
};

ORRERY_SUITE(PolygonsTest)

} // namespace orrery::test

#include "polygons_test.moc"
