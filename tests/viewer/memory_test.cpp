#include "tests/support/suite.h"
#include "tests/viewer/card.h"
#include "viewer/render/gl.h"

#include <dlfcn.h>

namespace {

/// Counts down with each call of glGetError on this thread, which reports a lack of memory as it passes zero.
thread_local int checksUntilFailure = -1;

} // namespace

/// Stands between this program and the driver's own.
extern "C" GLenum glGetError() {
    static const auto real = reinterpret_cast<PFNGLGETERRORPROC>(dlsym(RTLD_NEXT, "glGetError"));
    return checksUntilFailure >= 0 && checksUntilFailure-- == 0 ? GL_OUT_OF_MEMORY : real();
}

namespace orrery::test {

class MemoryTest : public QObject {
    Q_OBJECT
private slots:
    void aLackOfGraphicsMemoryIsAMessageAndTheNextImageIsWhole() {
        for (const Shading shading : {Shading::Shaded, Shading::Wireframe}) {
            Picture picture = pictureOf(cardScene(R"(, "texture": )" + stripes({Qt::red, Qt::blue})));
            picture.shading = shading;
            picture.outlined = {0};
            const QImage expected = must(must(HeadlessRenderer::create())->render(picture));
            // The first check only discards the errors of others.
            for (int check = 1;; ++check) {
                const auto headless = must(HeadlessRenderer::create());
                checksUntilFailure = check;
                const auto image = headless->render(picture);
                if (std::exchange(checksUntilFailure, -1) >= 0) {
                    QVERIFY(check > 10);
                    break;
                }
                VERIFY_FAILS(image, "memory");
                QCOMPARE(must(headless->render(picture)), expected);
            }
        }
    }
};

ORRERY_SUITE(MemoryTest)

} // namespace orrery::test

#include "memory_test.moc"
