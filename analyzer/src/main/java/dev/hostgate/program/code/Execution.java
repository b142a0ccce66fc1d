package dev.hostgate.program.code;

import dev.hostgate.program.Call;
import dev.hostgate.program.code.syntax.Language;
import dev.hostgate.text.Text;
import java.util.List;

/** The parts that evaluate one program's code, and through which they reach each other. */
final class Execution {
  final Call call;
  final Language language;
  final CallTable table;
  final EvaluationBudget budget;
  final BranchMerger branches;
  final SourceFiles files;
  final ScriptEnvironment environment;
  final ScriptOptions options;
  final Subprocesses subprocesses;
  final NetworkCalls network;
  final Evaluator evaluator;
  final Assigner assignments;
  final Members members;
  final Calls calls;
  final Handlers handlers;
  final LibraryCalls libraries;
  final Modules modules;

  Execution(Call call, Language language, List<Text> args) {
    this.call = call;
    this.language = language;
    this.table = CallTable.of(language);
    this.budget = new EvaluationBudget(call);
    this.branches = new BranchMerger(budget);
    this.files = new SourceFiles(call);
    this.environment = new ScriptEnvironment(call, language);
    this.options = new ScriptOptions(args);
    this.subprocesses = new Subprocesses(call, environment);
    this.network = new NetworkCalls(call, environment, budget);
    this.evaluator = new Evaluator(this);
    this.assignments = new Assigner(this);
    this.members = new Members(this);
    this.calls = new Calls(this);
    this.handlers = new Handlers(this);
    this.libraries = new LibraryCalls(this);
    this.modules =
        switch (language) {
          case PYTHON -> new PythonModules(this);
          case JAVASCRIPT -> new NodeModules(this);
          case GO -> new GoPackages(this);
          case RUBY -> new RubyFiles(this);
        };
  }
}
