package dev.tarn.server.thin;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.remote.Encoder;
import dev.tarn.jdbc.remote.Messages;
import dev.tarn.jdbc.remote.Protocol.Mark;
import dev.tarn.server.session.ServedStatement;
import dev.tarn.value.RowCursor;
import java.util.List;

/** Writes a statement's rows as frames, which start small so that the first rows arrive early. */
final class Frames {
  private static final int FIRST_BYTES = 64 << 10;
  private static final int LATER_BYTES = 512 << 10;

  private final ServedStatement statement;
  private List<DataType> types = List.of();
  private long written;

  Frames(ServedStatement statement) {
    this.statement = statement;
  }

  ServedStatement statement() {
    return statement;
  }

  synchronized void writeFirst(StructType columns, Encoder out) {
    types = columns.children();
    write(0, out);
  }

  synchronized void write(long number, Encoder out) {
    if (number != written) {
      throw Condition.CURSOR_NOT_OPEN.error(
          "Rows were asked for twice or out of order. Run the query again.");
    }
    int limit = written++ == 0 ? FIRST_BYTES : LATER_BYTES;
    Encoder rows = new Encoder();
    try {
      rows.choice(statement.read(row -> writeRow(row, rows) < limit) ? Mark.END : Mark.MORE);
    } catch (TarnException e) {
      rows.choice(Mark.FAILED);
      Messages.write(rows, e);
    }
    out.flag(statement.hasEnded());
    Messages.write(out, statement.warnings());
    out.append(rows);
  }

  /** Writes a whole row or none of it, and returns the size of the message. */
  private int writeRow(RowCursor row, Encoder out) {
    int end = out.size();
    try {
      out.choice(Mark.ROW);
      for (int i = 0; i < types.size(); i++) {
        out.value(row.get(i), types.get(i));
      }
      end = out.size();
      return end;
    } finally {
      out.truncate(end);
    }
  }
}
