from . import generated_files

for path, text in generated_files():
    path.write_text(text)
