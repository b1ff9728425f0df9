"""The kinds of file that a page can show, by the ends of their names."""

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
IMAGES_AND_PDF = (*IMAGES, ".pdf")
PLAYERS = {
    "video": (".mp4", ".m4v", ".webm", ".ogv", ".mov"),
    "audio": (".mp3", ".m4a", ".ogg", ".oga", ".opus", ".wav", ".flac"),
}
