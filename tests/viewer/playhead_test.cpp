#include "tests/support/suite.h"
#include "viewer/playhead.h"

namespace orrery::test {

class PlayheadTest : public QObject {
    Q_OBJECT
private slots:
    void speedScalesRealTime() {
        Playhead playhead;
        playhead.setSpeed(0.25);
        playhead.advance(2);
        QCOMPARE(playhead.time(), 0.5);
    }

    void playingLoopsInsideTheRange() {
        Playhead playhead;
        playhead.setRange({{2, 4}});
        playhead.setPlaying(true);
        QCOMPARE(playhead.time(), 2.0);
        playhead.advance(6.5);
        QCOMPARE(playhead.time(), 2.5);
        QVERIFY(playhead.isPlaying());
    }

    void withoutLoopingItStopsAtTheEndAndThenStartsOver() {
        Playhead playhead;
        playhead.setLoops(false);
        playhead.setPlaying(true);
        playhead.advance(60);
        QCOMPARE(playhead.time(), playhead.duration());
        QVERIFY(!playhead.isPlaying());
        playhead.setPlaying(true);
        QCOMPARE(playhead.time(), 0.0);
    }

    void playingWaitsForTheSimulation() {
        Playhead playhead;
        playhead.setHorizon(1);
        playhead.advance(3);
        QCOMPARE(playhead.time(), 1.0);
        playhead.seek(5);
        playhead.advance(1);
        QCOMPARE(playhead.time(), 5.0);
    }

    void pausingAndSteppingLandOnFrames() {
        Playhead playhead;
        playhead.setTimeline(10, 4);
        playhead.setPlaying(true);
        playhead.advance(1.1);
        playhead.setPlaying(false);
        QCOMPARE(playhead.time(), 1.0);
        playhead.step(-1);
        QCOMPARE(playhead.time(), 0.75);
        playhead.step(-9);
        QCOMPARE(playhead.time(), 0.0);
    }

    void aShorterTimelineCutsTheRangeAndTheTime() {
        Playhead playhead;
        playhead.setRange({{2, 8}});
        playhead.seek(7);
        playhead.setTimeline(5, 60);
        QCOMPARE(playhead.range().end, 5.0);
        QCOMPARE(playhead.time(), 5.0);
        playhead.setTimeline(1, 60);
        QVERIFY(!playhead.hasRange());
    }
};

ORRERY_SUITE(PlayheadTest)

} // namespace orrery::test

#include "playhead_test.moc"
