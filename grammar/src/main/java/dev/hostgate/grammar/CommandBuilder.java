package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.antlr.BashParser.AndOrContext;
import dev.hostgate.grammar.antlr.BashParser.ArithmeticCommandContext;
import dev.hostgate.grammar.antlr.BashParser.ArmContext;
import dev.hostgate.grammar.antlr.BashParser.BackgroundContext;
import dev.hostgate.grammar.antlr.BashParser.BinaryTestContext;
import dev.hostgate.grammar.antlr.BashParser.CaseCommandContext;
import dev.hostgate.grammar.antlr.BashParser.CommandsContext;
import dev.hostgate.grammar.antlr.BashParser.ConditionalContext;
import dev.hostgate.grammar.antlr.BashParser.ConjunctionContext;
import dev.hostgate.grammar.antlr.BashParser.CoprocessContext;
import dev.hostgate.grammar.antlr.BashParser.DisjunctionContext;
import dev.hostgate.grammar.antlr.BashParser.EachHeaderContext;
import dev.hostgate.grammar.antlr.BashParser.ForLoopContext;
import dev.hostgate.grammar.antlr.BashParser.GroupContext;
import dev.hostgate.grammar.antlr.BashParser.KeywordFunctionContext;
import dev.hostgate.grammar.antlr.BashParser.LineContext;
import dev.hostgate.grammar.antlr.BashParser.LinkContext;
import dev.hostgate.grammar.antlr.BashParser.NegatedTestContext;
import dev.hostgate.grammar.antlr.BashParser.NegationContext;
import dev.hostgate.grammar.antlr.BashParser.OptionalListContext;
import dev.hostgate.grammar.antlr.BashParser.PipeBothContext;
import dev.hostgate.grammar.antlr.BashParser.PipelineContext;
import dev.hostgate.grammar.antlr.BashParser.RedirectedContext;
import dev.hostgate.grammar.antlr.BashParser.SimpleOrFunctionContext;
import dev.hostgate.grammar.antlr.BashParser.SubshellContext;
import dev.hostgate.grammar.antlr.BashParser.TestCommandContext;
import dev.hostgate.grammar.antlr.BashParser.TimingContext;
import dev.hostgate.grammar.antlr.BashParser.UnaryTestContext;
import dev.hostgate.grammar.antlr.BashParser.WhileLoopContext;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Condition;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds commands and the conditions of {@code [[ ]]}. */
final class CommandBuilder extends WordBuilder {
  private enum Prefix {
    NEGATION,
    TIMING
  }

  private record EachHeader(String variable, @Nullable List<Word> words) {}

  CommandBuilder(SourceText source) {
    super(source);
  }

  /** Joins commands into one, which stands at {@code empty} if there are none. */
  static Command sequence(List<Command> commands, Span empty) {
    return switch (commands.size()) {
      case 0 -> new Command.Sequence(commands, empty);
      case 1 -> commands.get(0);
      default ->
          new Command.Sequence(
              commands, cover(commands.get(0).span(), commands.get(commands.size() - 1).span()));
    };
  }

  private static Span cover(Span first, Span last) {
    return new Span(first.start(), last.end());
  }

  @Override
  public void exitLine(LineContext rule) {
    joinCommands(rule);
  }

  @Override
  public void exitCommands(CommandsContext rule) {
    joinCommands(rule);
  }

  private void joinCommands(ParserRuleContext rule) {
    if (count() > 1) {
      push(sequence(results(Command.class), span(rule)));
    }
  }

  @Override
  public void exitOptionalList(OptionalListContext rule) {
    if (count() == 0) {
      push(sequence(List.of(), span(rule)));
    }
  }

  @Override
  public void exitBackground(BackgroundContext rule) {
    Command body = pop(Command.class);
    push(new Command.Background(body, cover(body.span(), span(rule))));
  }

  @Override
  public void exitAndOr(AndOrContext rule) {
    if (count() > 1) {
      List<Command.Link> rest = results(Command.Link.class);
      push(new Command.AndOr(pop(Command.class), rest, span(rule)));
    }
  }

  @Override
  public void exitLink(LinkContext rule) {
    push(new Command.Link(rule.operator.getType() == BashLexer.AND, pop(Command.class)));
  }

  @Override
  public void exitNegation(NegationContext rule) {
    push(Prefix.NEGATION);
  }

  @Override
  public void exitTiming(TimingContext rule) {
    push(Prefix.TIMING);
  }

  @Override
  public void exitPipeline(PipelineContext rule) {
    if (count() > 1 || lastIs(Prefix.class)) {
      List<Command> stages = results(Command.class);
      List<Prefix> prefixes = results(Prefix.class);
      boolean negated = Collections.frequency(prefixes, Prefix.NEGATION) % 2 == 1;
      push(new Command.Pipeline(negated, prefixes.contains(Prefix.TIMING), stages, span(rule)));
    }
  }

  @Override
  public void exitPipeBoth(PipeBothContext rule) {
    Span span = span(rule);
    Redirect errors =
        new Redirect("2", Redirect.Operator.DUPLICATE_OUTPUT, literalWord("1", span), span);
    Command stage = pop(Command.class);
    if (stage instanceof Command.Simple simple) {
      List<Redirect> redirects = plus(simple.redirects(), errors);
      push(new Command.Simple(simple.assignments(), simple.words(), redirects, stage.span()));
    } else if (stage instanceof Command.Redirected compound) {
      List<Redirect> redirects = plus(compound.redirects(), errors);
      push(new Command.Redirected(compound.body(), redirects, stage.span()));
    } else {
      push(new Command.Redirected(stage, List.of(errors), stage.span()));
    }
  }

  private static List<Redirect> plus(List<Redirect> redirects, Redirect last) {
    List<Redirect> all = new ArrayList<>(redirects);
    all.add(last);
    return all;
  }

  @Override
  public void exitSimpleOrFunction(SimpleOrFunctionContext rule) {
    if (rule.body == null) {
      push(simple(span(rule)));
    } else {
      function(rule);
    }
  }

  @Override
  public void exitKeywordFunction(KeywordFunctionContext rule) {
    function(rule);
  }

  private void function(ParserRuleContext rule) {
    Command body = pop(Command.class);
    push(new Command.FunctionDefinition(name(pop(Word.class)), body, span(rule)));
  }

  /** Bash neither expands nor unquotes a name, and rejects one that would need it when it runs. */
  private String name(Word word) {
    String plain = word.plain();
    return plain != null ? plain : source.original(word.span());
  }

  private Command simple(Span span) {
    List<Word> last = results(Word.class);
    if (count() == 0) {
      return new Command.Simple(List.of(), last, List.of(), span);
    }
    List<Assignment> assignments = new ArrayList<>();
    List<Word> words = new ArrayList<>();
    List<Redirect> redirects = new ArrayList<>();
    for (Object element : results(Object.class)) {
      if (element instanceof Redirect redirect) {
        redirects.add(redirect);
      } else if (!(element instanceof Assignment assignment)) {
        words.add((Word) element);
      } else if (words.isEmpty()) {
        assignments.add(assignment);
      } else {
        Span place = assignment.span();
        words.add(new Word(List.of(new WordPart.Declaration(assignment, place)), place));
      }
    }
    words.addAll(last);
    return new Command.Simple(assignments, words, redirects, span);
  }

  @Override
  public void exitCoprocess(CoprocessContext rule) {
    Span span = span(rule);
    if (rule.body == null) {
      Span command = source.span(rule.first.start.getStartIndex(), rule.stop.getStopIndex() + 1);
      push(new Command.Coproc(null, simple(command), span));
      return;
    }
    Command body = pop(Command.class);
    Word name = count() == 0 ? null : pop(Word.class);
    if (name == null || name.plain() != null) {
      push(new Command.Coproc(name == null ? null : name.plain(), body, span));
    } else {
      // Bash expands this name. A case without arms stands for that: it only expands its word.
      Command expansion = new Command.Case(name, List.of(), name.span());
      push(new Command.Sequence(List.of(expansion, new Command.Coproc(null, body, span)), span));
    }
  }

  @Override
  public void exitRedirected(RedirectedContext rule) {
    if (count() > 1) {
      List<Redirect> redirects = results(Redirect.class);
      push(new Command.Redirected(pop(Command.class), redirects, span(rule)));
    }
  }

  @Override
  public void exitSubshell(SubshellContext rule) {
    push(new Command.Subshell(pop(Command.class), span(rule)));
  }

  @Override
  public void exitGroup(GroupContext rule) {
    push(new Command.Group(pop(Command.class), span(rule)));
  }

  @Override
  public void exitConditional(ConditionalContext rule) {
    Command otherwise = count() % 2 == 1 ? pop(Command.class) : null;
    List<Command> lists = results(Command.class);
    List<Command.Branch> branches = new ArrayList<>();
    for (int at = 0; at < lists.size(); at += 2) {
      branches.add(new Command.Branch(lists.get(at), lists.get(at + 1)));
    }
    push(new Command.If(branches, otherwise, span(rule)));
  }

  @Override
  public void exitWhileLoop(WhileLoopContext rule) {
    Command body = pop(Command.class);
    boolean until = rule.start.getType() == BashLexer.UNTIL;
    push(new Command.While(until, pop(Command.class), body, span(rule)));
  }

  @Override
  public void exitEachHeader(EachHeaderContext rule) {
    List<Word> words = results(Word.class);
    List<Word> values = rule.in == null ? null : words.subList(1, words.size());
    push(new EachHeader(name(words.get(0)), values));
  }

  @Override
  public void exitForLoop(ForLoopContext rule) {
    Command body = pop(Command.class);
    if (lastIs(EachHeader.class)) {
      EachHeader header = pop(EachHeader.class);
      boolean select = rule.start.getType() == BashLexer.SELECT;
      push(new Command.ForEach(select, header.variable(), header.words(), body, span(rule)));
    } else {
      List<Word> clauses = results(Word.class);
      push(
          new Command.ForArithmetic(
              clauses.get(0), clauses.get(1), clauses.get(2), body, span(rule)));
    }
  }

  @Override
  public void exitCaseCommand(CaseCommandContext rule) {
    List<Command.Arm> arms = results(Command.Arm.class);
    push(new Command.Case(pop(Word.class), arms, span(rule)));
  }

  @Override
  public void exitArm(ArmContext rule) {
    Command body = pop(Command.class);
    Command.ArmEnd end =
        switch (rule.end.getType()) {
          case BashLexer.ARM_FALL -> Command.ArmEnd.FALL_THROUGH;
          case BashLexer.ARM_TEST_NEXT -> Command.ArmEnd.TEST_NEXT;
          default -> Command.ArmEnd.STOP;
        };
    push(new Command.Arm(results(Word.class), body, end, span(rule)));
  }

  @Override
  public void exitArithmeticCommand(ArithmeticCommandContext rule) {
    push(new Command.Arithmetic(pop(Word.class), span(rule)));
  }

  @Override
  public void exitTestCommand(TestCommandContext rule) {
    push(new Command.Test(pop(Condition.class), span(rule)));
  }

  @Override
  public void exitDisjunction(DisjunctionContext rule) {
    junction(false, rule);
  }

  @Override
  public void exitConjunction(ConjunctionContext rule) {
    junction(true, rule);
  }

  private void junction(boolean all, ParserRuleContext rule) {
    if (count() > 1) {
      push(new Condition.Junction(all, results(Condition.class), span(rule)));
    }
  }

  @Override
  public void exitNegatedTest(NegatedTestContext rule) {
    if (rule.bangs.size() % 2 == 1) {
      push(new Condition.Not(pop(Condition.class), span(rule)));
    }
  }

  @Override
  public void exitUnaryTest(UnaryTestContext rule) {
    push(new Condition.Unary(text(rule.start), pop(Word.class), span(rule)));
  }

  @Override
  public void exitBinaryTest(BinaryTestContext rule) {
    Word last = pop(Word.class);
    push(
        rule.operator == null
            ? new Condition.Unary("-n", last, span(rule))
            : new Condition.Binary(pop(Word.class), text(rule.operator), last, span(rule)));
  }
}
