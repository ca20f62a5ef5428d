package dev.opflow.web.serving;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaneTest {
  private final List<Runnable> threads = new ArrayList<>();
  private final List<Integer> groups = new ArrayList<>();
  private final Lane lane = new Lane(threads::add, 3, jobs -> groups.add(jobs.size()));

  @Test
  void jobsThatWaitAreTakenTogetherLessThoseWhoseCallersHaveGone() {
    List<Job> jobs = Stream.generate(() -> job(1)).limit(6).toList();
    jobs.forEach(lane::offer);
    jobs.get(1).answer().cancel(false);

    threads.forEach(Runnable::run);

    assertThat(groups).containsExactly(3, 2);
  }

  @Test
  void aFullLaneRefusesUntilItHasBeenWorkedOff() {
    for (int count = 0; count < Lane.MAX_WAITING_JOBS; count++) {
      assertThat(lane.offer(job(0))).isTrue();
    }
    assertThat(lane.offer(job(0))).isFalse();
    threads.forEach(Runnable::run);

    Job quarter = job((int) (Lane.MAX_WAITING_BYTES / 4));
    assertThat(Stream.generate(() -> lane.offer(quarter)).limit(5))
        .containsExactly(true, true, true, true, false);
  }

  private static Job job(int bytes) {
    return new Job(new byte[bytes], new CompletableFuture<>());
  }
}
