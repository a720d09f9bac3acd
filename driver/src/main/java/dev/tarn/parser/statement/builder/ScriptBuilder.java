package dev.tarn.parser.statement.builder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BeginEndCompoundBlockContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BeginLabelContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CompoundBodyContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CompoundStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConditionValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateVariableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DeclareHandlerStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropVariableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.EndLabelContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ForStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IfElseStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IterateStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LeaveStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LoopStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RepeatStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SearchedCaseStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SimpleCaseStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleCompoundStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SqlStateValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StrictIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhileStatementContext;
import org.jspecify.annotations.Nullable;

/** Builds a script, and checks its labels and the order of its declarations. */
final class ScriptBuilder {
  private static final Pattern SQLSTATE = Pattern.compile("(?!00|01|XX)[0-9A-Z]{5}");
  private static final String USER_CONDITION = "45000";

  private final Syntax syntax;

  /** The labels in reach, each with whether it is a loop's. */
  private Map<String, Boolean> labels = new HashMap<>();

  private Map<String, String> conditions = new HashMap<>();

  ScriptBuilder(Syntax syntax) {
    this.syntax = syntax;
  }

  Script script(SingleCompoundStatementContext node) {
    return new Script(block("", node.compoundBody()));
  }

  private Script.Block block(String label, @Nullable CompoundBodyContext body) {
    Map<String, String> outer = conditions;
    conditions = new HashMap<>(outer);
    List<Script.Handler> handlers = new ArrayList<>();
    List<Script.Step> steps = new ArrayList<>();
    boolean hasBegun = false;
    for (CompoundStatementContext node :
        body == null ? List.<CompoundStatementContext>of() : body.compoundStatements) {
      if (!isDeclaration(node)) {
        hasBegun = true;
        steps.add(step(node));
      } else if (hasBegun || (!handlers.isEmpty() && node.declareHandlerStatement() == null)) {
        throw misplaced(node);
      } else if (node.declareHandlerStatement() != null) {
        handlers.add(handler(node.declareHandlerStatement(), handlers));
      } else if (node.declareConditionStatement() != null) {
        SqlStateValueContext state = node.declareConditionStatement().sqlStateValue();
        conditions.put(
            syntax
                .identifier(node.declareConditionStatement().strictIdentifier())
                .toUpperCase(Locale.ROOT),
            state == null ? USER_CONDITION : sqlState(state));
      } else if (((CreateVariableContext) node.statement()).REPLACE() != null) {
        throw Syntax.error(
            Condition.INVALID_VARIABLE_DECLARATION,
            "A script's variable cannot be declared with OR REPLACE.",
            node);
      } else {
        steps.add(run(node.statement()));
      }
    }
    conditions = outer;
    return new Script.Block(label, handlers, steps);
  }

  private static boolean isDeclaration(CompoundStatementContext node) {
    return node.declareConditionStatement() != null
        || node.declareHandlerStatement() != null
        || node.statement() instanceof CreateVariableContext;
  }

  private static TarnException misplaced(CompoundStatementContext node) {
    return Syntax.error(
        node.declareHandlerStatement() != null
            ? Condition.INVALID_HANDLER_DECLARATION
            : node.statement() != null
                ? Condition.INVALID_VARIABLE_DECLARATION
                : Condition.INVALID_ERROR_CONDITION_DECLARATION,
        "Declare variables and conditions right after BEGIN, and then handlers.",
        node);
  }

  private List<Script.Step> steps(@Nullable CompoundBodyContext body) {
    return body == null ? List.of() : body.compoundStatements.stream().map(this::step).toList();
  }

  private Script.Step step(CompoundStatementContext statement) {
    if (isDeclaration(statement)) {
      throw misplaced(statement);
    }
    return step((ParserRuleContext) statement.getChild(0));
  }

  private Script.Step step(ParserRuleContext node) {
    if (node instanceof BeginEndCompoundBlockContext block) {
      return labelled(
          block.beginLabel(), block.endLabel(), false, label -> block(label, block.compoundBody()));
    } else if (node instanceof IfElseStatementContext choice) {
      return choice(
          i -> condition(choice.booleanExpression(i)), choice.conditionalBodies, choice.elseBody);
    } else if (node instanceof SearchedCaseStatementContext choice) {
      return choice(
          i -> condition(choice.conditions.get(i)), choice.conditionalBodies, choice.elseBody);
    } else if (node instanceof SimpleCaseStatementContext choice) {
      return choice(
          i ->
              () ->
                  new Expr.Invocation(
                      "=",
                      syntax
                          .expressions()
                          .expressions(
                              List.of(choice.caseVariable, choice.conditionExpressions.get(i))),
                      Syntax.position(choice)),
          choice.conditionalBodies,
          choice.elseBody);
    } else if (node instanceof WhileStatementContext loop) {
      return labelled(
          loop.beginLabel(),
          loop.endLabel(),
          true,
          label ->
              new Script.Loop(
                  label, condition(loop.booleanExpression()), steps(loop.compoundBody()), null));
    } else if (node instanceof RepeatStatementContext loop) {
      return labelled(
          loop.beginLabel(),
          loop.endLabel(),
          true,
          label ->
              new Script.Loop(
                  label, null, steps(loop.compoundBody()), condition(loop.booleanExpression())));
    } else if (node instanceof LoopStatementContext loop) {
      return labelled(
          loop.beginLabel(),
          loop.endLabel(),
          true,
          label -> new Script.Loop(label, null, steps(loop.compoundBody()), null));
    } else if (node instanceof ForStatementContext loop) {
      return labelled(
          loop.beginLabel(),
          loop.endLabel(),
          true,
          label ->
              new Script.ForEach(
                  label,
                  loop.strictIdentifier() == null ? "" : lowerCase(loop.strictIdentifier()),
                  () -> syntax.queries().query(loop.query()),
                  steps(loop.compoundBody())));
    } else if (node instanceof LeaveStatementContext leave) {
      return jump(leave.strictIdentifier(), false);
    } else if (node instanceof IterateStatementContext iterate) {
      return jump(iterate.strictIdentifier(), true);
    }
    return run(node);
  }

  private Script.Run run(ParserRuleContext node) {
    if (node instanceof DropVariableContext) {
      throw Syntax.error(Condition.UNSUPPORTED_FEATURE, "A script cannot drop a variable.", node);
    }
    return new Script.Run(() -> StatementParser.parse(node, syntax));
  }

  private Script.Choice choice(
      IntFunction<Supplier<Expr>> conditionOf,
      List<CompoundBodyContext> bodies,
      @Nullable CompoundBodyContext otherwise) {
    return new Script.Choice(
        IntStream.range(0, bodies.size())
            .mapToObj(i -> new Script.Branch(conditionOf.apply(i), steps(bodies.get(i))))
            .toList(),
        steps(otherwise));
  }

  private Supplier<Expr> condition(BooleanExpressionContext node) {
    return () -> syntax.expressions().condition(node);
  }

  private Script.Step labelled(
      @Nullable BeginLabelContext begin,
      @Nullable EndLabelContext end,
      boolean isLoop,
      Function<String, Script.Step> build) {
    String label = begin == null ? "" : lowerCase(begin.strictIdentifier());
    if (end != null && !label.equals(lowerCase(end.strictIdentifier()))) {
      throw Syntax.error(
          begin == null ? Condition.END_LABEL_WITHOUT_BEGIN_LABEL : Condition.LABELS_MISMATCH,
          "The label after END must be that of the beginning.",
          end);
    } else if (begin != null && (label.equals("session") || label.startsWith("sys"))) {
      throw Syntax.error(
          Condition.LABEL_OR_FOR_VARIABLE_NAME_FORBIDDEN,
          "A label cannot be `session`, or start with `sys`.",
          begin);
    } else if (begin != null && labels.put(label, isLoop) != null) {
      throw Syntax.error(
          Condition.LABEL_OR_FOR_VARIABLE_ALREADY_EXISTS,
          "The label " + Quoting.name(label) + " is already in use here.",
          begin);
    }
    Script.Step step = build.apply(label);
    labels.remove(label);
    return step;
  }

  private Script.Jump jump(StrictIdentifierContext node, boolean repeats) {
    Boolean isLoop = labels.get(lowerCase(node));
    if (isLoop == null || (repeats && !isLoop)) {
      throw Syntax.error(
          Condition.INVALID_LABEL_USAGE,
          "No "
              + (repeats ? "loop" : "block or loop")
              + " around this has the label "
              + Quoting.name(node.getText())
              + ".",
          node);
    }
    return new Script.Jump(lowerCase(node), repeats);
  }

  private Script.Handler handler(
      DeclareHandlerStatementContext node, List<Script.Handler> siblings) {
    Set<String> catches = new HashSet<>();
    for (ConditionValueContext value : node.conditionValues().cvList) {
      String caught = caught(value);
      if (!catches.add(caught)
          || siblings.stream().anyMatch(other -> other.catches().contains(caught))) {
        throw Syntax.error(
            Condition.DUPLICATE_EXCEPTION_HANDLER,
            "This block already has a handler for " + caught + ".",
            value);
      }
    }
    if (!Set.of(Script.Handler.ANY_ERROR, Script.Handler.NOT_FOUND).containsAll(catches)
        && (catches.contains(Script.Handler.ANY_ERROR)
            || catches.contains(Script.Handler.NOT_FOUND))) {
      throw Syntax.error(
          Condition.INVALID_HANDLER_DECLARATION,
          "SQLEXCEPTION and NOT FOUND cannot share a handler with a condition or a SQLSTATE.",
          node);
    }
    // A handler cannot jump out of itself.
    Map<String, Boolean> outer = labels;
    labels = new HashMap<>();
    Script.Step step = step((ParserRuleContext) node.getChild(node.getChildCount() - 1));
    labels = outer;
    return new Script.Handler(catches, node.CONTINUE() == null, step);
  }

  private String caught(ConditionValueContext value) {
    if (value.sqlStateValue() != null) {
      return sqlState(value.sqlStateValue());
    }
    if (value.multipartIdentifier() == null) {
      return value.FOUND() != null ? Script.Handler.NOT_FOUND : Script.Handler.ANY_ERROR;
    }
    String name =
        String.join(".", syntax.name(value.multipartIdentifier())).toUpperCase(Locale.ROOT);
    if (!conditions.containsKey(name)
        && !name.equals(Script.Handler.ANY_ERROR)
        && Stream.of(Condition.values()).map(Condition::name).noneMatch(name::equals)) {
      throw Syntax.error(
          Condition.INVALID_HANDLER_DECLARATION,
          "Tarn has no condition "
              + Quoting.name(name)
              + ". Name one without its subclass, or its SQLSTATE.",
          value);
    }
    return conditions.getOrDefault(name, name);
  }

  private String sqlState(SqlStateValueContext node) {
    String state = syntax.string(node.stringLit()).toUpperCase(Locale.ROOT);
    if (!SQLSTATE.matcher(state).matches()) {
      throw Syntax.error(
          Condition.INVALID_SQLSTATE,
          "A SQLSTATE has five letters or digits, and starts with none of 00, 01 and XX.",
          node);
    }
    return state;
  }

  private String lowerCase(StrictIdentifierContext node) {
    return syntax.identifier(node).toLowerCase(Locale.ROOT);
  }
}
