"""What a Doc says about who, when, where and how many, as bags of words for `links`."""
