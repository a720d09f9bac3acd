package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.TarnException;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What Tarn relies on in every publisher. The tables {@code a} and {@code b} start with the row
 * {@code old}.
 */
abstract class PublisherContract {
  abstract Publisher publisher();

  /** Stages one row for a table. */
  abstract TableCommit write(
      Publication publication, String table, FileChanges.Mode mode, String row) throws IOException;

  /** Returns the rows of both tables, in order. */
  abstract List<String> rows() throws SQLException;

  /** Makes a step of the store fail, and perhaps all later ones, until it is closed. */
  abstract AutoCloseable failAt(int step, boolean forGood);

  abstract void assertNothingLeftOver() throws Exception;

  @Test
  void nothingShowsBeforePublishingAndClosingDiscardsIt() throws Exception {
    try (Publication publication = publisher().begin()) {
      assertThat(
              publication.rehearse(
                  write(publication, "a", FileChanges.Mode.OVERWRITE, "new"), new Execution()))
          .isTrue();
      assertThat(rows()).containsExactly("old", "old");
    }
    assertThat(rows()).containsExactly("old", "old");
    assertNothingLeftOver();
  }

  @Test
  void appendsDoNotConflict() throws Exception {
    try (Publication first = publisher().begin();
        Publication second = publisher().begin()) {
      TableCommit early = write(first, "a", FileChanges.Mode.APPEND, "1");
      second.publish(List.of(write(second, "a", FileChanges.Mode.APPEND, "2")), new Execution());
      assertThat(first.publish(List.of(early), new Execution())).containsExactly(early);
    }
    assertThat(rows()).containsExactly("1", "2", "old", "old");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFaultAtAnyStepPublishesAllCommitsOrNone(boolean writerDies) throws Exception {
    int step = 0;
    for (boolean published = false; !published; step++) {
      published = overwriteBoth(step, writerDies);
      publisher().recover();
      assertThat(rows()).as("step %d", step).containsOnly(published ? "new" : "old").hasSize(2);
      assertNothingLeftOver();
    }
    assertThat(step).isGreaterThan(4);
  }

  private boolean overwriteBoth(int step, boolean writerDies) throws Exception {
    AutoCloseable fault = failAt(step, writerDies);
    try (fault;
        Publication publication = publisher().begin()) {
      publication.publish(
          List.of(
              write(publication, "a", FileChanges.Mode.OVERWRITE, "new"),
              write(publication, "b", FileChanges.Mode.OVERWRITE, "new")),
          new Execution());
      return true;
    } catch (TarnException | IOException e) {
      assertThat(e).hasMessageContaining("injected");
      return false;
    }
  }
}
