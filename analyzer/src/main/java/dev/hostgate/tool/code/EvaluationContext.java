package dev.hostgate.tool.code;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.BranchMerger;
import dev.hostgate.tool.code.value.EvaluationBudget;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The parts that evaluate one program's code, and through which they reach each other. */
final class EvaluationContext {
  final ToolCall call;
  final CodeLanguage language;
  final CallTable table;
  final EvaluationBudget budget;
  final BranchMerger branches;
  final SourceFiles files;
  final ScriptEnvironment environment;
  final ScriptOptions options;
  final Subprocesses subprocesses;
  final NetworkCalls network;
  final CodeEvaluator evaluator;
  final Assigner assignments;
  final MemberAccess members;
  final FunctionInvoker calls;
  final FrameworkHandlers handlers;
  final LibraryCalls libraries;
  final ModuleLoader modules;

  EvaluationContext(ToolCall call, CodeLanguage language, List<PartialString> args) {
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
    this.evaluator = new CodeEvaluator(this);
    this.assignments = new Assigner(this);
    this.members = new MemberAccess(this);
    this.calls = new FunctionInvoker(this);
    this.handlers = new FrameworkHandlers(this);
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
