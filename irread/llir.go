package irread

func loadWithLLIR(b *builder) *Module {
	return b.refuse(RuleLoader, b.start(), "the llir loader is not built yet; use --loader native")
}
