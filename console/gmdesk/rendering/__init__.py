"""Drawing lines and maps as terminal cells or as images, without Textual."""
