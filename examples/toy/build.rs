fn main() {
    opforge_codegen::build("opdefs");
}
