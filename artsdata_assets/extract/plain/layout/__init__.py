"""The page as a visitor sees it: lines of visible text, in nested boxes."""
