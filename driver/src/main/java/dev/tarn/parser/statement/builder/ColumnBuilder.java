package dev.tarn.parser.statement.builder;

import dev.tarn.api.Column;
import dev.tarn.api.ColumnDefaultValue;
import dev.tarn.api.ColumnPosition;
import dev.tarn.api.ColumnReference;
import dev.tarn.api.Condition;
import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.TableChange;
import dev.tarn.api.TarnException;
import dev.tarn.parser.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionDescriptorWithPositionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColPositionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnConstraintDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CommentSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DefaultExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GeneratedColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentityColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QualifiedColTypeWithPositionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SequenceGeneratorOptionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SequenceGeneratorStartOrStepContext;

/** Reads the definitions of columns. */
final class ColumnBuilder {
  private final Syntax syntax;

  ColumnBuilder(Syntax syntax) {
    this.syntax = syntax;
  }

  /** Reads a column of CREATE TABLE. */
  Column column(ColDefinitionContext node) {
    return column(
        syntax.identifier(node.colName),
        node.dataType(),
        node.colDefinitionOption(),
        Condition.CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE);
  }

  /** Reads a column that has at most NOT NULL and a comment. */
  Column column(ColTypeContext node) {
    StructField field = syntax.types().column(node);
    return Column.create(field.name(), field.dataType(), field.nullable(), field.comment(), null);
  }

  /** Reads a column or a field of ADD COLUMNS. */
  TableChange addition(QualifiedColTypeWithPositionContext node) {
    List<String> path = syntax.name(node.name);
    List<String> parent = path.subList(0, path.size() - 1);
    List<ColDefinitionDescriptorWithPositionContext> options =
        node.colDefinitionDescriptorWithPosition();
    Column column =
        column(
            path.get(parent.size()),
            node.dataType(),
            options,
            Condition.ALTER_TABLE_COLUMN_DESCRIPTOR_DUPLICATE);
    ColumnPosition position =
        options.stream()
            .flatMap(option -> Stream.ofNullable(option.colPosition()))
            .map(this::position)
            .findFirst()
            .orElse(ColumnPosition.LAST);
    return new TableChange.AddColumn(
        parent.isEmpty() ? null : new ColumnReference(parent, null), column, position);
  }

  ColumnPosition position(ColPositionContext node) {
    return node.afterCol == null
        ? ColumnPosition.FIRST
        : ColumnPosition.after(syntax.identifier(node.afterCol));
  }

  static ColumnDefaultValue defaultValue(DefaultExpressionContext node) {
    return new ColumnDefaultValue(Syntax.storedText(node.expression()));
  }

  private Column column(
      String name,
      DataTypeContext type,
      List<? extends ParserRuleContext> options,
      Condition duplicate) {
    Column.Builder column = Column.builderFor(name, syntax.types().type(type));
    Set<Integer> seen = new HashSet<>();
    for (ParserRuleContext wrapper : options) {
      ParserRuleContext option = wrapper.getChild(ParserRuleContext.class, 0);
      if (!seen.add(option.getRuleIndex())) {
        throw Syntax.error(
            duplicate,
            "The column "
                + Quoting.name(name)
                + " repeats a clause with "
                + Syntax.text(wrapper)
                + ". Keep one.",
            option);
      } else if (option instanceof ErrorCapturingNotContext) {
        column.nullable(false);
      } else if (option instanceof CommentSpecContext comment) {
        column.comment(syntax.string(comment.stringLit()));
      } else if (option instanceof DefaultExpressionContext value) {
        column.defaultValue(defaultValue(value));
      } else if (option instanceof GeneratedColumnContext generated) {
        column.generationExpression(Syntax.storedText(generated.expression()));
      } else if (option instanceof IdentityColumnContext identity) {
        column.identityColumnSpec(identity(identity));
      } else if (option instanceof ColumnConstraintDefinitionContext) {
        throw constraint(option);
      } else if (!(option instanceof ColPositionContext)) {
        throw Syntax.unsupported(option, "the column clause " + Syntax.text(wrapper));
      }
    }
    return column.build();
  }

  static TarnException constraint(ParserRuleContext node) {
    return Refusals.notForFiles(
        node, "constraints other than NOT NULL", "Remove " + Syntax.text(node) + ".");
  }

  private IdentityColumnSpec identity(IdentityColumnContext node) {
    List<SequenceGeneratorOptionContext> options =
        node.identityColSpec() == null
            ? List.of()
            : node.identityColSpec().sequenceGeneratorOption();
    return new IdentityColumnSpec(
        sequenceOption(
            options.stream().flatMap(option -> Stream.ofNullable(option.start)).toList(),
            "START WITH"),
        sequenceOption(
            options.stream().flatMap(option -> Stream.ofNullable(option.step)).toList(),
            "INCREMENT BY"),
        node.DEFAULT() != null);
  }

  private long sequenceOption(List<SequenceGeneratorStartOrStepContext> given, String clause) {
    if (given.isEmpty()) {
      return 1;
    } else if (given.size() > 1) {
      throw Syntax.error(
          Condition.IDENTITY_COLUMNS_DUPLICATED_SEQUENCE_GENERATOR_OPTION,
          clause + " is given twice. Keep one.",
          given.get(1));
    }
    try {
      return Long.parseLong(given.get(0).getText().replaceFirst("[Ll]$", ""));
    } catch (NumberFormatException e) {
      throw Syntax.error(
          Condition.INVALID_NUMERIC_LITERAL_RANGE,
          clause + " takes a BIGINT literal.",
          given.get(0));
    }
  }
}
